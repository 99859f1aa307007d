import type { JSX } from 'preact';
import { changeProfile, editProfile, profile } from '../../state/profile.js';
import { Section } from '../../ui/controls.js';
import { Icon } from '../../ui/icon.js';
import { NameField } from '../../ui/naming.js';
import { CurveKeys, Lanes } from '../curves/lanes.js';
import { ownCurveMapping } from '../../base/mappings.js';
import { withCurveRenamed } from '../moods/edits.js';

const FIRST_CURVE = [
  [0, 1],
  [1, 2],
];

function rename(from: string, to: string | null): void {
  changeProfile(to ? `Renamed curve ${from} to ${to}` : `Removed curve ${from}`, (before) =>
    withCurveRenamed(before, from, to),
  );
}

export function OwnCurves(): JSX.Element {
  const names = Object.keys(profile.value.curves);
  return (
    <Section title="Curves of your own" aside={<span class="hint">Smooth, as frame.curves</span>}>
      {names.length > 0 && (
        <Lanes
          mappings={names.map(ownCurveMapping)}
          actions={({ name }) => (
            <div class="fields own-curve">
              <NameField
                label="Name of the curve"
                value={name}
                taken={names}
                onCommit={(to) => rename(name, to)}
              />
              <button class="button" onClick={() => rename(name, null)}>
                <Icon name="remove" />
                Remove the curve
              </button>
            </div>
          )}
        />
      )}
      <NameField
        label="New curve"
        placeholder="enemySpeed"
        taken={names}
        onCommit={(name) => editProfile(['curves', name], FIRST_CURVE)}
      />
      <div hidden={names.length === 0}>
        <CurveKeys />
      </div>
    </Section>
  );
}
