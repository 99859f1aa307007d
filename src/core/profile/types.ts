import type { Checked, DeepPartial } from './schema.js';

/** Every mapping from tension to tempo, sound, light and mechanics. Frozen, all the way down. */
export interface Profile extends Readonly<Checked> {}

/** Any part of a profile. Objects are merged over the defaults key by key, and lists replace them. */
export type ProfileInput = DeepPartial<Checked>;

/** One level's row of game rules. Declare your own mechanics in `GameTypes` to give them their types. */
export interface Mechanics extends Readonly<Checked['mechanics']['normal']> {}
