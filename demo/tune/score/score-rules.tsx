import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Score } from 'tension-engine/audio';
import { profile } from '../../state/profile.js';
import { IconButton, Select } from '../../ui/controls.js';
import { FileButton } from '../../ui/files.js';
import { Fold } from '../../ui/fold.js';
import { count } from '../../base/format.js';
import { Icon } from '../../ui/icon.js';
import { cueNames, TIMINGS } from '../../state/cue-edits.js';
import { editScore } from './editing.js';
import { FADE_CURVES, type Options, ScoreNumber, ScoreSelect, ScoreSwitch } from './fields.js';
import { setFile } from './opening.js';
import { SOUND_FILES } from './stem-layers.js';

const MOMENTS: Options = [
  [undefined, 'Automatic'],
  ['now', 'At once'],
  ['beat', 'Next beat'],
  ['bar', 'Next bar'],
  ['end', 'End of the loop'],
];
const ENTRIES: Options = [
  ['start', 'Its start'],
  ['same', 'The same bar'],
  ['resume', 'Where it was left'],
];

export function Transitions({ score }: { score: Score }): JSX.Element {
  const { transitions = [] } = score;
  const sections = Object.keys(score.sections).map((name) => [name, name] as const);
  const ends: Options = [['*', 'Any'], ...sections];
  return (
    <Fold
      title="Transitions"
      note={transitions.length > 0 ? count(transitions.length, 'rule') : 'On the next bar'}
    >
      <p class="hint">The most specific rule wins. On a tie, the first one does.</p>
      {transitions.map(({ fade }, i) => {
        const field = (
          key: string,
          label: string,
        ): { label: string; of: string; path: (string | number)[] } => ({
          label,
          of: `transition ${i + 1}`,
          path: ['transitions', i, key],
        });
        return (
          <div key={i} class="stack score-box">
            <div class="fields">
              <ScoreSelect {...field('from', 'From')} options={ends} usual="*" />
              <ScoreSelect {...field('to', 'To')} options={ends} usual="*" />
              <IconButton
                icon="remove"
                label={`Remove transition ${i + 1}`}
                onClick={() =>
                  editScore(['transitions'], transitions.length > 1 ? transitions.toSpliced(i, 1) : undefined)
                }
              />
            </div>
            <div class="fields">
              <ScoreSelect {...field('at', 'When')} options={MOMENTS} />
              <ScoreSelect {...field('enter', 'Enters at')} options={ENTRIES} usual="start" />
              <ScoreSelect {...field('bridge', 'Bridge')} options={[[undefined, 'None'], ...sections]} />
              <ScoreNumber {...field('fade', 'Crossfade, s')} placeholder="None" step={0.1} />
              <ScoreNumber {...field('fadeIn', 'Fade in, s')} placeholder={fade ?? 0} step={0.1} />
              <ScoreSelect {...field('fadeCurve', 'Fade')} options={FADE_CURVES} />
              <ScoreNumber {...field('minStay', 'Stays at least, s')} placeholder={0} step={0.5} />
            </div>
          </div>
        );
      })}
      <div class="row">
        <button
          class="button small"
          onClick={() => editScore(['transitions'], [...transitions, { at: 'bar', fade: 1 }])}
        >
          <Icon name="add" />
          Add a transition
        </button>
      </div>
    </Fold>
  );
}

export function Stingers({ score: { stingers = {} } }: { score: Score }): JSX.Element {
  const free = cueNames(profile.value).filter((name) => !Object.hasOwn(stingers, name));
  const [chosen, choose] = useState<string>();
  const cue = free.find((name) => name === chosen) ?? free[0];
  return (
    <Fold title="Stingers" note={Object.keys(stingers).join(' · ') || "The profile's"}>
      {Object.entries(stingers).map(([name, { src }]) => (
        <div key={name} class="stack score-box">
          <p class="score-file">
            <strong>{name}</strong> <span class="number hint">{[src].flat().join(' or ')}</span>
          </p>
          <div class="fields">
            <ScoreSelect
              label="Timing"
              of={name}
              path={['stingers', name, 'quantize']}
              options={TIMINGS}
              usual="now"
            />
            <ScoreNumber
              label="Gain"
              of={name}
              path={['stingers', name, 'gain']}
              placeholder={1}
              step={0.05}
            />
            <ScoreNumber
              label="Cooldown, s"
              of={name}
              path={['stingers', name, 'cooldown']}
              placeholder={0}
              step={0.1}
            />
            <IconButton
              icon="remove"
              label={`Remove the stinger for ${name}`}
              onClick={() => editScore(['stingers', name], undefined)}
            />
          </div>
        </div>
      ))}
      {cue && (
        <div class="fields">
          <Select
            label="A recording for the cue"
            value={cue}
            options={free.map((name) => [name, name])}
            onChange={choose}
          />
          <FileButton
            accept={SOUND_FILES}
            onFiles={([file]) => void setFile(['stingers', cue, 'src'], file!)}
          >
            Choose a sound
          </FileButton>
        </div>
      )}
    </Fold>
  );
}

export function OtherSounds({ score: { soundFont, instruments = {} } }: { score: Score }): JSX.Element {
  return (
    <Fold title="Other sounds" note={soundFont ? 'SoundFont' : undefined}>
      <p class="hint">The built-in sounds that play on with the score.</p>
      <div class="row switches">
        <ScoreSwitch label="Ambient beds" path={['builtIn', 'ambient']} usual />
        <ScoreSwitch label="Heartbeat" path={['builtIn', 'heartbeat']} usual />
        <ScoreSwitch label="Riser" path={['builtIn', 'riser']} usual />
        <ScoreSwitch label="Music, where no section fits" path={['builtIn', 'music']} />
      </div>
      <div class="row spread">
        <p class="hint score-file">
          MIDI plays on {soundFont ? [soundFont].flat()[0] : "the style's instruments"}
          {Object.keys(instruments).length > 0 && `, and ${Object.keys(instruments).join(', ')}`}.
        </p>
        {soundFont ? (
          <IconButton
            icon="remove"
            label="Remove the SoundFont"
            onClick={() => editScore(['soundFont'], undefined)}
          />
        ) : (
          <FileButton
            class="small"
            accept=".sf2,.sf3"
            onFiles={([file]) => void setFile(['soundFont'], file!)}
          >
            Use a SoundFont
          </FileButton>
        )}
      </div>
    </Fold>
  );
}
