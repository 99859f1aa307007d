import { expectThat } from '../../core/errors.js';

export const CHANNELS = [
  'master',
  'soundtrack',
  'music',
  'ambient',
  'heartbeat',
  'stingers',
  'effects',
  'dialogue',
] as const;
/** A volume control of the mixer. `master` scales all the others, and `soundtrack` all of the engine's own sounds. */
export type Channel = (typeof CHANNELS)[number];

export const INPUT_CHANNELS = ['music', 'effects', 'dialogue'] as const;
/** A channel that takes the game's own sounds. */
export type InputChannel = (typeof INPUT_CHANNELS)[number];

export function expectChannel(name: unknown, field: string, names: readonly string[] = CHANNELS): void {
  expectThat(names.includes(name as string), field, `one of ${names.join(', ')}`, name);
}

export function expectChannels(list: readonly unknown[], field: string, names?: readonly string[]): void {
  expectThat(Array.isArray(list), field, 'a list of channels', list);
  list.forEach((name, i) => expectChannel(name, `${field}[${i}]`, names));
}
