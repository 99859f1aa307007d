import { clamp } from '../../../core/math.js';
import type { Beats } from '../../transport/types.js';
import { pitchClass } from '../../theory/pitch.js';
import {
  type BarLayout,
  type ControlPoint,
  type FileTrack,
  mapControls,
  type Sequence,
} from '../sequence.js';
import { barLengthOf, COMMON_TIME, findBars, type Landmarks, pulseOf, SLACK } from './bars.js';
import { eventsOf, readEvents, type TimedFile } from './events.js';
import { findGridOffset } from './grid-offset.js';
import { findLoopMarks } from './loop-marks.js';
import { programName } from './program-names.js';
import { type ChannelTrack, readTracks } from './tracks.js';

const DEFAULT_BPM = 120;
/** Only a damaged file goes outside these. */
const [SLOWEST_BPM, FASTEST_BPM] = [10, 1000];

/** The opening tempo, unless another holds for three quarters of the piece, as after a slow introduction. */
function mainTempo(tempos: ControlPoint[], end: Beats): number {
  const beatsAt = new Map<number, Beats>();
  tempos.forEach(({ beat, value }, i) => {
    const beats = clamp(tempos[i + 1]?.beat ?? end, 0, end) - clamp(beat, 0, end);
    if (beats > 0) beatsAt.set(value, beats + (beatsAt.get(value) ?? 0));
  });
  return ([...beatsAt].find(([, beats]) => beats > 0.75 * end) ?? [...beatsAt][0]!)[0];
}

/** The ticks in a beat, and the tempos in BPM. */
function readTime(file: TimedFile): { resolution: number; tempos: ControlPoint[] } {
  const written = eventsOf(file, 'setTempo')
    .filter(({ microsecondsPerBeat }) => microsecondsPerBeat > 0)
    .map((it) => ({ ticks: it.ticks, value: clamp(6e7 / it.microsecondsPerBeat, SLOWEST_BPM, FASTEST_BPM) }));
  const opening = { beat: -Infinity, value: written[0]?.value ?? DEFAULT_BPM };
  const { ticksPerBeat, framesPerSecond, ticksPerFrame } = file.header;
  // A file that counts in frames of film has no beat but the one that its tempo gives.
  const resolution = ticksPerBeat ?? (framesPerSecond! * ticksPerFrame! * 60) / opening.value;
  if (!(resolution > 0)) throw new TypeError('damaged MIDI file: it has no resolution');
  const changes = ticksPerBeat
    ? written.map(({ ticks, value }) => ({ beat: ticks / resolution, value }))
    : [];
  return { resolution, tempos: [opening, ...changes] };
}

/** `origin` is the beat of the file that becomes beat 0. */
function readLayout(
  file: TimedFile,
  tracks: ChannelTrack[],
  resolution: number,
): BarLayout & { origin: Beats } {
  const notes = tracks.flatMap((track) => track.notes);
  const metres = eventsOf(file, 'timeSignature')
    .map(({ ticks, numerator, denominator }) => ({
      beat: ticks / resolution,
      count: numerator,
      unit: denominator,
    }))
    .filter(({ count, unit }) => count > 0 && unit > 0);
  const { start, end } = findLoopMarks(file);
  const firstNote = Math.min(...tracks.map((track) => track.notes[0]!.beat));
  const metre = metres.at(-1) ?? COMMON_TIME;
  // Whoever marked a loop or a change of metre knew where the bar lines were.
  const knowsBars = (start ?? end) !== undefined || metre.beat > 0;
  let offset = knowsBars ? 0 : findGridOffset(notes, pulseOf(metre));
  if (firstNote < offset - SLACK) offset -= barLengthOf(metre);
  const landmarks: Landmarks = {
    metres,
    firstNote: firstNote - offset,
    lastNote: Math.max(...tracks.map((track) => track.notes.at(-1)!.beat)) - offset,
    lastNoteEnd: notes.reduce((last, note) => Math.max(last, note.beat + note.length), 0) - offset,
    fileEnd:
      file.tracks.reduce((last, track) => Math.max(last, track.at(-1)?.ticks ?? 0), 0) / resolution - offset,
    loopStart: start && start / resolution,
    loopEnd: end && end / resolution,
  };
  const layout = findBars(landmarks);
  return { ...layout, origin: layout.origin + offset };
}

/** A track goes by its own name, or by its instrument's where it has none or shares it with the other channels. */
function nameTracks(tracks: Omit<FileTrack, 'name'>[]): FileTrack[] {
  const taken = new Set<string>();
  return tracks.map((track) => {
    const isShared = tracks.some(
      (it) => it.writtenName === track.writtenName && it.programName !== track.programName,
    );
    const wanted = (isShared ? '' : track.writtenName) || track.programName;
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} ${copy}`;
    taken.add(name);
    return { ...track, name };
  });
}

/** True if a track that plays the pickup also plays where the pickup would come round. */
function leadsBackByItself(tracks: readonly FileTrack[], { end }: BarLayout): boolean {
  return tracks.some(
    ({ notes, isDrums }) =>
      !isDrums && notes[0]!.beat < 0 && notes.at(-1)!.beat > end + notes[0]!.beat - SLACK,
  );
}

/** Reads a Standard MIDI File. What it throws reads well after the file's name. */
export function readSequence(bytes: ArrayBuffer): Sequence {
  const file = readEvents(bytes);
  const { resolution, tempos: written } = readTime(file);
  const ignored = new Set(file.hasBank ? ['instruments of its own'] : []);
  const channels = readTracks(file.tracks, resolution, ignored);
  const { origin, ...layout } = readLayout(file, channels, resolution);

  const shift = <Item extends { beat: Beats }>(items: readonly Item[]): Item[] =>
    items
      // A note that was played a hair before the first downbeat falls on it.
      .map((item) => ({ ...item, beat: Math.max(item.beat - origin, 0 - layout.pickup) }))
      .filter((item) => item.beat < layout.end);
  const tracks = nameTracks(
    channels
      .map(({ writtenName, isDrums, notes, ...controls }) => ({
        ...mapControls((control) => shift(controls[control])),
        writtenName,
        isDrums,
        notes: shift(notes),
        programName: isDrums ? 'drums' : programName(notes[0]!.program),
      }))
      .filter((track) => track.notes.length > 0)
      .map((track, i) => ({ ...track, number: i + 1 })),
  );
  const tempos = shift(written);
  const bpm = mainTempo(tempos, layout.end);
  const tunings = channels.flatMap(({ isDrums, tuning }) => (isDrums ? [] : [tuning])).sort((a, b) => a - b);
  const sharps = eventsOf(file, 'keySignature')[0]?.key;
  return {
    ...layout,
    repeatsPickup: layout.repeatsPickup && !leadsBackByItself(tracks, layout),
    tracks,
    bpm,
    tempo: tempos.map(({ beat, value }) => ({ beat, value: clamp(value / bpm, 1 / 8, 8) })),
    tuning: tunings[tunings.length >> 1] ?? 0,
    // Sequencers write C major when nobody has chosen a key.
    signature: sharps ? pitchClass(sharps * 7) : undefined,
    ignored: [...ignored],
  };
}
