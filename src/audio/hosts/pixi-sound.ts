import type { TensionBus } from '../../core/bus/bus.js';
import { expectThat } from '../../core/errors.js';
import type { TensionAudio } from '../tension-audio.js';
import { type HostAudioOptions, joinHost } from './host.js';

type PixiEvent = 'refresh' | 'refreshPaused';

/** What is used of @pixi/sound's `WebAudioContext`. */
interface PixiContext {
  readonly compressor: AudioNode;
  readonly volume: number;
  readonly muted: boolean;
  readonly paused: boolean;
  readonly events: Record<'on' | 'off', (type: PixiEvent, listener: () => void) => void>;
}

/**
 * A `TensionAudio` on the context of @pixi/sound's `sound`. Pixi's sounds go through `effects`, and its mute, volume
 * and pause hold for the music too.
 */
export function connectPixiSound(
  bus: TensionBus,
  sound: { readonly context: object },
  options: HostAudioOptions = {},
): TensionAudio {
  const name = 'connectPixiSound';
  const pixi = sound?.context as PixiContext | undefined;
  expectThat(pixi?.compressor, `${name}: sound`, "`sound` from '@pixi/sound', without useLegacy", sound);
  const { compressor, events } = pixi;
  const watch = (audio: TensionAudio, changed: () => void): (() => void) => {
    const followPause = (): void => (pixi.paused ? audio.pause(name) : audio.resume(name));
    followPause();
    events.on('refresh', changed);
    events.on('refreshPaused', followPause);
    return () => {
      events.off('refresh', changed);
      events.off('refreshPaused', followPause);
    };
  };
  return joinHost(bus, { name, output: compressor, levels: () => pixi, watch }, options);
}
