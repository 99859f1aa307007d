import type { TensionBus } from '../../core/bus/bus.js';
import { expectThat } from '../../core/errors.js';
import type { TensionAudio } from '../tension-audio.js';
import { type HostAudioOptions, joinHost } from './host.js';

/** What is used of the `Howler` object. */
interface HowlerGlobal {
  readonly masterGain: GainNode | null;
  readonly _muted: boolean;
  readonly _volume: number;
  readonly _howls: readonly { unload(): void }[];
  autoSuspend: boolean;
  volume: (volume?: number) => unknown;
  mute: (muted: boolean) => unknown;
  unload: () => unknown;
}

/** Howler has no events, so its calls are wrapped. */
function watch(howler: HowlerGlobal, changed: () => void): () => void {
  const { autoSuspend, volume, mute, unload } = howler;
  // It would suspend the context 30 s after its own last sound.
  howler.autoSuspend = false;
  howler.volume = (...given) => {
    const result = volume.apply(howler, given);
    changed();
    return result;
  };
  howler.mute = (muted) => {
    mute.call(howler, muted);
    changed();
    return howler;
  };
  // Its own also closes the context, and it calls that by itself for the first Howl on most devices.
  howler.unload = () => {
    for (const howl of howler._howls.toReversed()) howl.unload();
    return howler;
  };
  return () => void Object.assign(howler, { autoSuspend, volume, mute, unload });
}

/**
 * A `TensionAudio` on Howler's context. Howler's sounds go through `effects`, and its mute and volume hold for the
 * music too.
 */
export function connectHowler(
  bus: TensionBus,
  howler: { readonly usingWebAudio: boolean },
  options: HostAudioOptions = {},
): TensionAudio {
  const name = 'connectHowler';
  const host = howler as unknown as HowlerGlobal;
  // This makes Howler create its context.
  if (howler?.usingWebAudio) host.volume();
  expectThat(host?.masterGain, `${name}: howler`, "`Howler` from 'howler', using Web Audio", howler);
  return joinHost(
    bus,
    {
      name,
      output: host.masterGain,
      levels: () => ({ volume: host._volume, muted: Boolean(host._muted) }),
      watch: (_audio, changed) => watch(host, changed),
    },
    options,
  );
}
