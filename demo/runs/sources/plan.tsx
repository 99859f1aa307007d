import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatPlan, type PlannedRoom, RUN_CURVES } from 'tension-engine';
import { Field, IconButton, NumberEntry, Select, TextEntry } from '../../ui/controls.js';
import { nameFields } from '../../base/field-names.js';
import { download } from '../../ui/files.js';
import { count, words } from '../../base/format.js';
import { HistoryControls } from '../../ui/history.js';
import { Icon } from '../../ui/icon.js';
import { Reading } from '../reading.js';
import { Simulation } from '../simulation.js';
import { MOST_PLANNED_ROOMS, type PlanSettings } from './plan-settings.js';
import { changePlan, planDocument, shownPlan, showOpenedPlan } from './plan-document.js';

interface FormProps {
  plan: PlannedRoom[];
  settings: PlanSettings;
  change(this: void, part: Partial<PlanSettings>): void;
}

function PlanForm({ plan, settings, change }: FormProps): JSX.Element {
  const bosses = plan.filter(({ type }) => type === 'BOSS').map(({ index }) => index);
  return (
    <div class="fields plan-form">
      <Field label="Rooms">
        <NumberEntry
          label="Rooms"
          value={settings.rooms}
          min={1}
          max={MOST_PLANNED_ROOMS}
          onCommit={(rooms) => change({ rooms })}
        />
      </Field>
      <Field label="Bosses in rooms">
        <TextEntry
          label="Bosses in rooms"
          value={settings.bosses}
          placeholder={`Automatic: ${bosses.join(', ')}`}
          onCommit={(text) => change({ bosses: text })}
        />
      </Field>
      <Select
        label="Curve"
        value={settings.curve}
        options={[[null, 'S-curve'], ...RUN_CURVES.map((name) => [name, words(name)] as const)]}
        onChange={(curve) => change({ curve })}
      />
      <div class="plan-seed">
        <Field label="Seed">
          <NumberEntry label="Seed" value={settings.seed} onCommit={(seed) => change({ seed })} />
        </Field>
        <IconButton
          icon="dice"
          label="Try another seed"
          onClick={() => change({ seed: Math.floor(Math.random() * 10_000) })}
        />
      </div>
    </div>
  );
}

export function PlanSection(): JSX.Element {
  const stored = planDocument.value.value;
  const { opened } = stored;
  const plan = useMemo(() => shownPlan(stored), [stored]);
  // A refused entry stays in the form, so that the length and the bosses can be changed in either order.
  const [entry, setEntry] = useState<{ over: unknown; part: Partial<PlanSettings>; problem: string }>();
  const refused = entry?.over === stored ? entry : undefined;
  const change = (latest: Partial<PlanSettings>): void => {
    const part = { ...refused?.part, ...latest };
    try {
      changePlan(part);
      setEntry(undefined);
    } catch (error) {
      setEntry({ over: stored, part, problem: nameFields((error as Error).message) });
    }
  };
  const subject = useMemo(() => ({ kind: 'plan' as const, plan }), [plan]);
  return (
    <Reading
      subject={subject}
      title={opened?.shown ? opened.name : `A run of ${count(plan.length, 'room')}`}
      refusal={refused?.problem}
      actions={
        <>
          {opened && (
            <button class="button small" onClick={() => showOpenedPlan(!opened.shown)}>
              {opened.shown ? 'Back to planning' : 'Back to the opened plan'}
            </button>
          )}
          {(['json', 'csv'] as const).map((format) => (
            <button
              key={format}
              class="button small quiet"
              aria-label={`Save the plan as ${format.toUpperCase()}`}
              disabled={!!refused}
              onClick={() => download(`plan.${format}`, formatPlan(plan, format))}
            >
              <Icon name="save" />
              {format.toUpperCase()}
            </button>
          ))}
          <HistoryControls document={planDocument} />
        </>
      }
      form={
        !opened?.shown && <PlanForm plan={plan} settings={{ ...stored, ...refused?.part }} change={change} />
      }
    >
      {() => <Simulation plan={plan} />}
    </Reading>
  );
}
