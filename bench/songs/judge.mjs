// Sets what was found in a render against the MIDI file that it was rendered from.
import { parseMidi } from 'midi-file';

const TOLERANCE = 0.03;

/** The true beats and downbeats in the first `seconds`. Undefined if the tempo changes there, or the notes ignore the file's own beat. */
export function truthOf(bytes, seconds) {
  const { header, tracks } = parseMidi(bytes);
  const events = tracks
    .flatMap((track) => {
      let ticks = 0;
      return track.map((event) => ({ ...event, beat: (ticks += event.deltaTime) / header.ticksPerBeat }));
    })
    .sort((a, b) => a.beat - b.beat);
  const tempos = events.filter(({ type }) => type === 'setTempo');
  const quarter = (tempos.findLast(({ beat }) => beat === 0)?.microsecondsPerBeat ?? 5e5) / 1e6;
  const notes = events.filter(({ type, beat }) => type === 'noteOn' && beat * quarter < seconds);
  const [first, last] = [notes[0].beat, notes.at(-1).beat];
  const changes = ({ beat, microsecondsPerBeat }) =>
    beat > 0 && beat < last && microsecondsPerBeat / 1e6 !== quarter;
  if (tempos.some(changes)) return undefined;
  // By chance, one note in sixteen would be this near to a beat.
  const onBeat = notes.filter(({ beat }) => Math.abs(beat - Math.round(beat)) < 1 / 32);
  if (onBeat.length < notes.length / 8) return undefined;
  const metres = [
    { beat: 0, numerator: 4, denominator: 4 },
    ...events.filter(({ type }) => type === 'timeSignature'),
  ];
  const metreAt = (place) => metres.findLast(({ beat }) => beat <= place + 1e-6);
  const downbeats = [];
  for (let beat = 0; beat <= last;) {
    const { numerator, denominator } = metreAt(beat);
    if (beat >= first) downbeats.push(beat * quarter);
    beat = Math.min(
      beat + (4 * numerator) / denominator,
      metres.find((next) => next.beat > beat + 1e-6)?.beat ?? Infinity,
    );
  }
  const { numerator, denominator } = metreAt((first + last) / 2);
  const beat = quarter * (denominator === 8 && numerator % 3 === 0 ? 1.5 : 1);
  const beats = Array.from(
    { length: (last * quarter - downbeats[0]) / beat + 1 },
    (_, i) => downbeats[0] + i * beat,
  );
  return { beat, beats, downbeats, statesMetre: metres.length > 1 };
}

/** The share of the sparser of two lists of times that the other has too. */
function agreement(own, found) {
  const within = found.filter((time) => time > own[0] - TOLERANCE && time < own.at(-1) + TOLERANCE);
  const [sparse, dense] = within.length < own.length ? [within, own] : [own, within];
  return (
    sparse.filter((time) => dense.some((other) => Math.abs(other - time) <= TOLERANCE)).length / sparse.length
  );
}

export function linesOf(anchor, step, seconds) {
  return Array.from({ length: seconds / step + 2 }, (_, i) => (anchor % step) + (i - 1) * step);
}

export function isRightTempo(truth, bpm) {
  return [0.5, 1, 2].some((ratio) => Math.abs((truth.beat * bpm * ratio) / 60 - 1) < 0.02);
}

/** Every beat is within 30 ms, at the tempo or its double or half. */
export function isRightGrid(truth, bpm, beats) {
  return isRightTempo(truth, bpm) && agreement(truth.beats, beats) === 1;
}

/** Where the file has bars of odd length, no one grid has all its downbeats, so most of them are enough. */
export function judge(truth, { bpm, firstDownbeat, beatsPerBar, loop, duration }) {
  const isSure = bpm !== null;
  const grid = isSure && isRightGrid(truth, bpm, linesOf(firstDownbeat ?? loop.start, 60 / bpm, duration));
  const bars = () => linesOf(firstDownbeat ?? NaN, (60 * beatsPerBar) / bpm, duration);
  const downbeat = grid && agreement(truth.downbeats, bars()) >= 0.5;
  const wrongDownbeat = grid && firstDownbeat !== null && !downbeat;
  const beats = { tempo: isSure && isRightTempo(truth, bpm), grid, wrongGrid: isSure && !grid };
  // A file with no time signature does not say where its bars begin.
  return truth.statesMetre ? { ...beats, downbeat, wrongDownbeat } : beats;
}
