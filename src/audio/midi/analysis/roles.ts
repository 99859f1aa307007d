import { pitchClass } from '../../theory/pitch.js';
import { type Note, type Sequence, sum, type FileTrack } from '../sequence.js';
import type { MidiRole } from '../../score/midi-types.js';
import type { Steps } from '../../worker/slices.js';
import { findTune, type RatedLine, rateLines } from '../tune/find-tune.js';
import { namedTunes } from '../tune/names.js';
import { bottomLine, pitchQuantile, strikes } from './lines.js';
import { FIRST_UNPITCHED_PROGRAM } from './pulses.js';

/** The notes of a track that have one role. */
export interface RolePart {
  readonly track: FileTrack;
  readonly role: MidiRole;
  readonly notes: readonly Note[];
}

/** General MIDI's kicks, snares, clap, toms and crashes. */
const HEAVY_DRUMS = [35, 36, 38, 39, 40, 41, 43, 45, 47, 48, 49, 50, 52, 55, 57];

const BASS_FAMILY = 4;

/** A track that has one role for this much of its notes is not split. */
const MOSTLY = 0.75;

function notesPerStrike(notes: readonly Note[]): number {
  return notes.length / strikes(notes).length;
}

function isUnpitched({ isDrums, notes }: FileTrack): boolean {
  return isDrums || notes.every((note) => note.program >= FIRST_UNPITCHED_PROGRAM);
}

/** The tracks that a program or a name calls a bass, or else the lowest, if it is a low single line; and their doubles. */
function findBasses(tracks: readonly FileTrack[]): FileTrack[] {
  const middle = ({ notes }: FileTrack): number => pitchQuantile(notes, 0.5);
  const low = tracks.filter((track) => middle(track) < 60).sort((a, b) => middle(a) - middle(b));
  const named = low.filter(
    (it) => it.notes[0]!.program >> 3 === BASS_FAMILY || /bass(?!oon)/i.test(it.writtenName),
  );
  const [lowest] = low.filter(({ notes }) => pitchQuantile(notes, 0.9) < 58 && notesPerStrike(notes) < 1.5);
  const isBass = lowest && middle(lowest) < (named[0] ? middle(named[0]) + 1 : 52);
  const basses = isBass ? [lowest, ...named] : named;
  const placeOf = ({ beat, pitch }: Note): number => Math.round(beat * 8) * 12 + pitchClass(pitch);
  const played = new Set(basses.flatMap(({ notes }) => notes.map(placeOf)));
  return low.filter(
    ({ notes }) => notes.filter((note) => played.has(placeOf(note))).length >= MOSTLY * notes.length,
  );
}

function accompanimentRole(notes: readonly Note[]): MidiRole {
  return notesPerStrike(notes) > 1.5 || sum(notes, (note) => note.length) > 2 * notes.length
    ? 'chords'
    : 'figure';
}

/** Splits a track into the notes that have been given a role, and the rest. */
function split(
  track: FileTrack,
  given: [MidiRole, ReadonlySet<Note>][],
  restRole: (notes: Note[]) => MidiRole,
): RolePart[] {
  const voices = given.map(([role, chosen]) => ({
    track,
    role,
    notes: track.notes.filter((it) => chosen.has(it)),
  }));
  const rest = track.notes.filter((note) => given.every(([, chosen]) => !chosen.has(note)));
  if (rest.length > 0) voices.push({ track, role: restRole(rest), notes: rest });
  return voices.filter(({ notes }) => notes.length > 0);
}

/** The tracks with pitches, as basses and the others. */
export function splitBasses(tracks: readonly FileTrack[]): { basses: FileTrack[]; upper: FileTrack[] } {
  const pitched = tracks.filter((track) => !isUnpitched(track));
  const named = namedTunes(pitched);
  const basses = findBasses(pitched.filter((track) => !named.includes(track)));
  return { basses, upper: pitched.filter((track) => !basses.includes(track)) };
}

/** Finds the tune, the bass, the chords and the drums. `fixed` has the tracks whose role was given. */
export function* findRoles(
  sequence: Sequence,
  fixed: ReadonlyMap<FileTrack, MidiRole>,
): Steps<{ parts: RolePart[]; lines: RatedLine[] }> {
  const fixedRoles = [...fixed.values()];
  const { basses, upper } = splitBasses(sequence.tracks.filter((track) => !fixed.has(track)));
  // With nothing above it, a low line is the tune.
  const lines = yield* rateLines(sequence, upper.length > 0 ? upper : basses);
  const tune = fixedRoles.includes('tune') ? new Set<Note>() : yield* findTune(sequence, lines);
  const isMostly = (chosen: ReadonlySet<Note>, { notes }: FileTrack): boolean =>
    notes.filter((note) => chosen.has(note)).length >= MOSTLY * notes.length;

  // Without a bass track, the bass is the bottom of the lowest track, as in a piano's left hand.
  const hasBass = fixedRoles.includes('bass') || basses.length > 0;
  const [lowest] = upper
    .filter((track) => !hasBass && !isMostly(tune, track))
    .sort((a, b) => pitchQuantile(a.notes, 0.1) - pitchQuantile(b.notes, 0.1));
  const bass = new Set(bottomLine(lowest?.notes.filter((note) => !tune.has(note)) ?? [], sequence));

  const parts = sequence.tracks.flatMap((track) => {
    const whole = (role: MidiRole): RolePart[] => [{ track, role, notes: track.notes }];
    if (fixed.has(track)) return whole(fixed.get(track)!);
    if (track.isDrums) {
      const heavy = new Set(track.notes.filter((note) => HEAVY_DRUMS.includes(note.pitch)));
      return split(track, [['drums', heavy]], () => 'percussion');
    }
    if (isUnpitched(track)) return whole('drums');
    if (isMostly(tune, track)) return whole('tune');
    if (basses.includes(track) || isMostly(bass, track)) return whole('bass');
    return split(
      track,
      [
        ['tune', tune],
        ['bass', bass],
      ],
      accompanimentRole,
    );
  });
  return { parts, lines };
}
