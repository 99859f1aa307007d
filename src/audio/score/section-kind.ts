// How a kind of section, such as stems or MIDI, joins a score. The kinds are listed in src/audio/section-kinds.ts.
import type * as v from 'valibot';
import type { Assets } from '../assets/types.js';
import type { SectionForm, SectionMusic } from './section-source.js';
import type { Score } from './types.js';

/** A section as the score writes it. */
export type SectionSpec = Score['sections'][string];

/** A section that is to be loaded. */
export interface SectionOrder<Spec> {
  readonly spec: Spec;
  readonly playsOnce: boolean;
  readonly score: Score;
  readonly assets: Assets;
  /** Has the section loaded again. If it is playing, the new music takes over at the same bar and beat. */
  readonly reload: () => void;
}

/** Loads the sections of one kind for one context. */
export interface SectionLoader<Spec> {
  load(order: SectionOrder<Spec>): Promise<SectionMusic>;
  /** Resolves once the audio thread has all that was scheduled. */
  flush?(): Promise<void>;
  /** Called when the sound has faded out. */
  dispose?(): void;
}

/** What a score must know of a kind before its code is there. Every game with a score downloads this part. */
export interface SectionFormat<Spec extends SectionSpec = SectionSpec> {
  /** A section that has this field is of this kind. One with none of them is of the last kind in the list. */
  readonly field: string;
  /** True to load a section only when it is called for, and to free it soon after. */
  readonly heldOnlyInUse?: boolean;
  /** Whether a file that begins with these bytes is of this kind. `play` takes any other for a song. */
  recognises?(head: Uint8Array): boolean;
  schema(): v.GenericSchema<Spec>;
  /** Fields at the top of a score that this kind reads. */
  scoreFields?(): v.ObjectEntries;
  /** Throws if the fields of a section do not agree. */
  check?(spec: Spec, path: string): void;
  /** True if no built-in sound plays with it unless the score asks. */
  isBare?(spec: Spec): boolean;
  /** Its bars and tempo, if they are known without its files. */
  formOf?(spec: Spec, playsOnce: boolean): SectionForm | undefined;
  /** What it will hold, going by the score alone. Sections that give the same key share that part. */
  guessBytes?(spec: Spec, sampleRate: number): [key: string, bytes: number][];
}

export interface SectionKind<Spec extends SectionSpec, Host> extends SectionFormat<Spec> {
  /** Downloads the kind's code. Called for the first section of the kind, and again only if it fails. */
  open(host: Host): Promise<SectionLoader<Spec>>;
}

export function kindOf<Kind extends SectionFormat>(kinds: readonly Kind[], section: object): Kind {
  return kinds.find(({ field }) => field in section) ?? kinds.at(-1)!;
}
