import type { SectionForm } from '../../score/section-source.js';
import { sectionTempo } from '../../score/tempo.js';
import type { ScoreMidiSection } from '../../score/types.js';
import { loopedBars, loopOffset } from '../../theory/loops.js';
import type { Beats } from '../../transport/types.js';
import type { Piece } from '../piece.js';
import { between, latest } from '../sorted.js';

const STEP: Beats = 0.25;
/** Enough to be felt, and too little to change what kind of piece it is. */
const USUAL_TEMPO = [0.85, 1.15];

/** The one ratio at which a step lasts as long as it does through the changes of tempo within it. */
function ratioOfStep({ tempo }: Piece['sequence'], from: Beats): number {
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
  sequence: Piece['sequence'],
  section: Pick<ScoreMidiSection, 'tempo' | 'follow'> = {},
): SectionForm {
  const tempo = sectionTempo(sequence.bpm, section, USUAL_TEMPO);
  const { bars, pickup, loopStart, end } = sequence;
  const loop = { beats: end, loopStart };
  return {
    ...loop,
    pickup,
    fixedTempo: false,
    barAt: loopedBars(loop, bars),
    tempoAt(beat, busBpm, leadBpm) {
      const step = Math.floor(beat / STEP + 0.001) * STEP;
      return tempo.at(busBpm, leadBpm) * ratioOfStep(sequence, step - loopOffset(loop, step));
    },
  };
}
