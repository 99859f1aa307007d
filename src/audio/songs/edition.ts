// Puts together what a section states, what its file says and what the analysis found.
import type { Seconds } from '../../core/math.js';
import type { SongDescription, StatedSong, TimeRange } from '../score/song-types.js';
import { sectionTempo } from '../score/tempo.js';
import type { ScoreSongSection } from '../score/types.js';
import { parseKey } from '../theory/harmony.js';
import { SHORTEST_LOOP } from './schema.js';
import { layOut, NOMINAL_BPM } from './layout.js';
import { durationOf, type Recording, silenceAt } from './recording.js';
import type { Edition } from './route.js';
import { Tape } from './tape.js';

/** The `tempo` of an arranged song with a steady beat. */
const ARRANGED_TEMPO = [0.95, 1.08];
/** Crossfades: at loop points that were chosen by ear, between two bars on a grid, and in free time. */
const FADES = { exact: 0.01, onBeat: 0.04, free: 0.6 };
/** An encoder that declares no padding leaves no more than this at the end. */
const MOST_PADDING: Seconds = 0.08;
/** A stated loop may overrun its file by this much, since decoders differ. */
const OVERRUN: Seconds = 0.1;

/** A song in memory. */
export interface SongFile {
  readonly path: string;
  readonly recording: Recording;
  readonly loop: TimeRange | undefined;
  readonly isPadded: boolean;
}

export interface SongOrder {
  readonly spec: ScoreSongSection;
  readonly file: SongFile;
  readonly playsOnce: boolean;
}

/** What needs no analysis. Throws if it does not fit the file. */
export function statedIn({ spec, file }: SongOrder): StatedSong {
  const { bpm, firstDownbeat, beatsPerBar, key, passages, loop = file.loop } = spec;
  const duration = durationOf(file.recording);
  if (loop && (loop.end > duration + OVERRUN || loop.start > duration - SHORTEST_LOOP))
    throw new RangeError(
      `${file.path} lasts ${duration.toFixed(3)} s, but its loop is from ${loop.start} to ${loop.end} s`,
    );
  return { bpm, firstDownbeat, beatsPerBar, key, passages, loop };
}

/** A file that was exported again keeps its name, and the score may still describe the old one. */
export function mismatchIn({ spec, file }: SongOrder): string | undefined {
  const duration = durationOf(file.recording);
  if (spec.duration === undefined || Math.abs(spec.duration - duration) <= OVERRUN) return undefined;
  return `${file.path} lasts ${duration.toFixed(3)} s, but the score describes a song of ${spec.duration} s. Analyse it again.`;
}

export function needsAnalysis(order: SongOrder): boolean {
  const { bpm, firstDownbeat, loop, passages } = statedIn(order);
  if (!order.spec.arrange) return !!order.spec.follow && bpm === undefined;
  return [bpm, bpm && firstDownbeat, order.playsOnce || loop, passages].includes(undefined);
}

export function mayStretch({ arrange, bpm, tempo, follow }: ScoreSongSection): boolean {
  return sectionTempo(NOMINAL_BPM, { tempo, follow }, arrange && bpm !== null ? ARRANGED_TEMPO : undefined)
    .changesSpeed;
}

function wholeOf({ recording, isPadded }: SongFile): TimeRange {
  const silence = isPadded ? silenceAt('end', recording) : 0;
  return { start: 0, end: durationOf(recording) - (silence < MOST_PADDING ? silence : 0) };
}

/** Without `found`, a song that needs analysis plays as it is. */
export function editionOf(order: SongOrder, canStretch: boolean, found?: SongDescription): Edition {
  const { spec, file, playsOnce } = order;
  const stated = statedIn(order);
  const isComplete = !!found || !needsAnalysis(order);
  const { bpm = null, firstDownbeat = null, beatsPerBar = 4, key, passages = [] } = found ?? stated;
  const given = playsOnce ? undefined : spec.arrange ? (found ?? stated).loop : stated.loop;
  const loop = given ?? wholeOf(file);
  const hasBeat = bpm !== null && isComplete;
  const fade = !spec.arrange || !isComplete ? FADES.exact : hasBeat ? FADES.onBeat : FADES.free;
  // Without a downbeat the beats count from the loop that was described, even where that is not the one that is played.
  const anchor = firstDownbeat ?? (found ?? stated).loop?.start ?? 0;
  const song = {
    bpm: hasBeat ? bpm : null,
    anchor,
    beatsPerBar,
    loop,
    passages: spec.arrange ? passages : [],
  };
  const start = spec.arrange ? Math.min(silenceAt('start', file.recording), loop.end - SHORTEST_LOOP) : 0;
  const stretches = canStretch && isComplete && (hasBeat || !spec.follow);
  return {
    layout: layOut(song, start),
    tape: new Tape(
      file.recording,
      playsOnce ? undefined : loop,
      file.loop && !spec.loop ? FADES.exact : fade,
    ),
    tempo: stretches
      ? sectionTempo(song.bpm ?? NOMINAL_BPM, spec, spec.arrange && hasBeat ? ARRANGED_TEMPO : undefined)
      : sectionTempo(song.bpm ?? NOMINAL_BPM, {}),
    harmony: key ? Object.freeze(parseKey(key)!) : null,
    isComplete,
    isArranged: !!spec.arrange,
    moves: !!spec.arrange && isComplete && !playsOnce,
    fade,
  };
}
