import type { SectionForm } from '../../score/section-source.js';
import { sectionTempo } from '../../score/tempo.js';
import type { ScoreMidiSection } from '../../score/types.js';
import type { Beats } from '../../transport/types.js';
import { barIndexAt, type Sequence } from '../sequence.js';
import { between, latest } from '../sorted.js';

const STEP: Beats = 0.25;
/** Enough to be felt, and too little to change what kind of piece it is. */
const USUAL_TEMPO = [0.85, 1.15];

/** How often a sequence has gone back to its loop point by a beat that counts on through loops. */
function loopsAt({ loopStart, end }: Sequence, beat: Beats): number {
  return Math.max(0, Math.floor((beat - loopStart) / (end - loopStart)));
}

/** How far the count has run ahead of the sequence's own beats by then. */
export function loopOffset(sequence: Sequence, beat: Beats): Beats {
  return loopsAt(sequence, beat) * (sequence.end - sequence.loopStart);
}

/** The one ratio at which a step lasts as long as it does through the changes of tempo within it. */
function ratioOfStep({ tempo }: Sequence, from: Beats): number {
  const points = [
    { beat: from, value: latest(tempo, from)?.value ?? 1 },
    ...between(tempo, from, from + STEP),
  ];
  const time = points.reduce(
    (sum, { beat, value }, i) => sum + ((points[i + 1]?.beat ?? from + STEP) - beat) / value,
    0,
  );
  return STEP / time;
}

export function formOf(
  sequence: Sequence,
  section: Pick<ScoreMidiSection, 'tempo' | 'follow'> = {},
): SectionForm {
  const tempo = sectionTempo(sequence.bpm, section, USUAL_TEMPO);
  const { bars, pickup, loopStart, end } = sequence;
  const barsInLoop = bars.length - barIndexAt(sequence, loopStart);
  return {
    beats: end,
    loopStart,
    pickup,
    fixedTempo: false,
    barAt(beat) {
      if (beat < 0) return { index: -1, start: -bars[0]!.beats, beats: bars[0]!.beats };
      const offset = loopOffset(sequence, beat);
      const index = barIndexAt(sequence, beat - offset);
      const { start, beats } = bars[index]!;
      return { index: index + loopsAt(sequence, beat) * barsInLoop, start: start + offset, beats };
    },
    tempoAt(beat, busBpm, leadBpm) {
      const step = Math.floor(beat / STEP + 0.001) * STEP;
      return tempo.at(busBpm, leadBpm) * ratioOfStep(sequence, step - loopOffset(sequence, step));
    },
  };
}
