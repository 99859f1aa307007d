import { programName } from '../file/program-names.js';
import type { FileTrack } from '../sequence.js';

/** From the surest word to the least sure. */
const TUNE_WORDS = [
  /m[eé]lod(y|ie|ia|ía)|мелоди|旋律|メロディ|\b(tune|cantus)\b|^(main )?theme( \d+)?$/i,
  /\b(lead|vocals?|vox)(\b|\d)|^soprano( \d+)?$/i,
];
const ACCOMPANIMENT_WORDS =
  /counter|contre|support|\bsub|back|harmon(y|ie)|chord|accomp|echo|delay|rhythm|\bpad|\barp(eggio|s)?\b|bass|\bleft|\blh\b/i;
/** General MIDI calls its synthesizers leads, and sequencers name a track after its program. */
const INSTRUMENT_WORDS = /square|saw|calliope|chiff|charang|fifths|5th|\(|solo vox|syn(th)? ?vox/i;

/** True if a track's name says that it accompanies. */
export function isNamedAccompaniment({ writtenName }: FileTrack): boolean {
  return ACCOMPANIMENT_WORDS.test(writtenName.replace(/harpsichord|bassoon/i, ''));
}

/** The tracks whose names say that they are the tune. Only the surest word that any of them has counts. */
export function namedTunes(tracks: readonly FileTrack[]): FileTrack[] {
  const candidates = tracks.filter(
    (track) =>
      !isNamedAccompaniment(track) &&
      // A name that all of a file's channels share is the title of the piece.
      (tracks.length === 1 || tracks.some(({ writtenName }) => writtenName !== track.writtenName)) &&
      track.writtenName.toLowerCase() !== programName(track.notes[0]!.program),
  );
  const [surest, likely] = TUNE_WORDS.map((words) => candidates.filter((it) => words.test(it.writtenName)));
  return surest!.length > 0 ? surest! : likely!.filter((it) => !INSTRUMENT_WORDS.test(it.writtenName));
}
