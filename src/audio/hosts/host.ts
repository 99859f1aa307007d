import type { TensionBus } from '../../core/bus/bus.js';
import { expectThat } from '../../core/errors.js';
import { TensionAudio, type TensionAudioOptions } from '../tension-audio.js';

/** The options of `TensionAudio`, less the context, which is the sound library's. */
export type HostAudioOptions = Omit<TensionAudioOptions, 'context'>;

/** A sound library that scales its own sounds by its master volume, before `output`. */
export interface SoundHost {
  /** The call to name in errors, and the reason for the library's mute. */
  readonly name: string;
  /** Its last node, which plays into the speakers. */
  readonly output: AudioNode;
  readonly levels: () => { volume: number; muted: boolean };
  /** Calls `changed` after each change of the levels. Returns the function that stops. */
  readonly watch: (audio: TensionAudio, changed: () => void) => () => void;
}

/** Plays on a library's context, and takes its sounds through `effects` until the audio is disposed. */
export function joinHost(bus: TensionBus, host: SoundHost, options: HostAudioOptions): TensionAudio {
  const { name, output } = host;
  const usable = typeof options === 'object' && options && !('context' in options);
  expectThat(usable, `${name}: options`, 'the options of TensionAudio, with no context', options);
  const context = output.context as AudioContext;
  const audio = new TensionAudio(bus, { ...options, context });
  if (audio.state === 'disposed') return audio;

  const fader = new GainNode(context);
  audio.insert('soundtrack', fader);
  const follow = (): void => {
    const { volume, muted } = host.levels();
    fader.gain.value = volume;
    audio.setMuted(muted, name);
  };
  follow();
  const stopWatching = host.watch(audio, follow);
  const effects = audio.input('effects');
  output.disconnect();
  output.connect(effects);
  audio.on('state', (state) => {
    if (state !== 'disposed') return;
    stopWatching();
    output.disconnect();
    output.connect(context.destination);
  });
  return audio;
}
