import type * as v from 'valibot';
import type { profileSchema } from './schema.js';

type Checked = v.InferOutput<ReturnType<typeof profileSchema>>;

type DeepPartial<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]?: DeepPartial<T[Key]> }
    : T;

/** Every mapping from tension to tempo, sound, light and mechanics. Frozen, all the way down. */
export interface Profile extends Readonly<Checked> {}

/** Any part of a profile. Objects are merged over the defaults key by key, and lists replace them. */
export type ProfileInput = DeepPartial<Checked>;

/** One level's row of game rules. Augment this interface to give your own mechanics their types. */
export interface Mechanics extends Readonly<Checked['mechanics']['normal']> {}
