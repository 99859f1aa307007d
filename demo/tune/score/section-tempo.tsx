import type { JSX } from 'preact';
import type { ScoreMidiSection } from 'tension-engine/audio';
import { withValueAt } from '../../base/path.js';
import { Field, NumberEntry, Switch } from '../../ui/controls.js';
import { changeScore, editScore } from './editing.js';

/** Stretching is hard to hear within these ratios. */
const USUAL_FOLLOW = [0.8, 1.25];
export const MIDI_TEMPO: readonly number[] = [0.85, 1.15];

interface Props {
  name: string;
  section: Pick<ScoreMidiSection, 'tempo' | 'follow'>;
  /** Its own tempo, if the score knows it. */
  bpm?: number;
  /** The `tempo` that its kind has by default. */
  usual?: readonly number[];
}

/** The score keeps `tempo` and `follow` as ratios. They are shown as tempos, or as percentages where the file has the tempo. */
export function SectionTempo({ name, section, bpm, usual = [1, 1] }: Props): JSX.Element {
  const path = ['sections', name];
  const { follow, tempo = usual } = section;
  const ratios = follow === true ? [] : (follow ?? tempo);
  const scale = bpm ?? 100;
  const unit = bpm ? '' : ', %';
  const setFollows = (on: boolean): void =>
    void changeScore(`Changed the tempo of ${name}`, (score) => {
      const rule = 'midi' in section ? true : USUAL_FOLLOW;
      return withValueAt(
        withValueAt(score, [...path, 'tempo'], undefined),
        [...path, 'follow'],
        on ? rule : undefined,
      );
    });
  const setRatio = (index: number, shown: number): void => {
    const [low, high] = follow ? [0.5, 2] : index === 0 ? [0.5, 1] : [1, 2];
    const ratio = Number(Math.min(high, Math.max(low, shown / scale)).toFixed(3));
    editScore([...path, follow ? 'follow' : 'tempo'], ratios.with(index, ratio));
  };
  return (
    <div class="row follow">
      <Switch label="Follows the tempo" checked={follow !== undefined} onChange={setFollows} />
      {ratios.map((ratio, i) => (
        <Field key={i} label={(follow ? ['from', 'to'] : ['calm', 'peak'])[i] + unit}>
          <NumberEntry
            label={i === 0 ? 'Slowest tempo' : 'Fastest tempo'}
            value={Math.round(ratio * scale)}
            onCommit={(shown) => setRatio(i, shown)}
          />
        </Field>
      ))}
    </div>
  );
}
