import { expectThat } from '../../core/errors.js';

const CHANNELS = ['master', 'music', 'ambient', 'heartbeat', 'stingers'] as const;
/** A volume control for the engine's own sounds. `master` scales all the others. */
export type Channel = (typeof CHANNELS)[number];

/** A channel for the game's own sounds. */
export type InputChannel = 'effects' | 'dialogue';

/** Any channel of the mixer. */
export type MixerChannel = Channel | InputChannel;

export const INPUT_CHANNELS: readonly InputChannel[] = ['effects', 'dialogue'];
export const MIXER_CHANNELS: readonly MixerChannel[] = [...CHANNELS, ...INPUT_CHANNELS];

export function expectChannel(name: unknown, field: string, names: readonly string[] = MIXER_CHANNELS): void {
  expectThat(names.includes(name as string), field, `one of ${names.join(', ')}`, name);
}

export function expectChannels(list: readonly unknown[], field: string, names?: readonly string[]): void {
  expectThat(Array.isArray(list), field, 'a list of channels', list);
  list.forEach((name, i) => expectChannel(name, `${field}[${i}]`, names));
}
