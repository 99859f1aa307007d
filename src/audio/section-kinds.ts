// The kinds of section that a score can hold. Each keeps its code apart, to be downloaded with its first section.
import type * as v from 'valibot';
import { midiKind } from './midi/kind.js';
import type { MidiHost } from './midi/play/section.js';
import { readScore, schemaFor } from './score/schema.js';
import type { SectionKind, SectionSpec } from './score/section-kind.js';
import type { Score } from './score/types.js';
import { songKind } from './songs/kind.js';
import type { SongHost } from './songs/song-loader.js';
import { stemsKind } from './stems/kind.js';
import type { StemsHost } from './stems/stem-loader.js';

/** All that any kind needs of the engine. */
export type SectionHost = MidiHost & SongHost & StemsHost;

export const SECTION_KINDS: readonly SectionKind<SectionSpec, SectionHost>[] = [
  midiKind,
  songKind,
  stemsKind,
];

/** The shape of a score, and the source of its JSON Schema. */
export function scoreSchema(): v.GenericSchema<Score> {
  return schemaFor(SECTION_KINDS);
}

/** Checks a score (an object, JSON text or a file's bytes), and returns a copy. */
export function parseScore(input: unknown): Score {
  return readScore(input, SECTION_KINDS);
}
