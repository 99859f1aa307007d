import { Convolver, Gain, OfflineContext } from 'tone';
import { messageOf } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { FullStyle, Instrument, Patch } from '../styles/types.js';
import { closeLoop, fadeOut, levelling } from '../styles/finish.js';
import { createNoise } from '../styles/patches/noise.js';
const SAMPLE_RATE = 48000;

/** One recorded note. */
export interface Sample {
  buffer: AudioBuffer;
  /** The pitch at which it plays unchanged: a MIDI note, or 0 for a drum or a noise. */
  pitch: number;
  loopStart: Seconds;
  /** Notes made from it, oldest first. */
  baked: Map<string, AudioBuffer>;
}

/** A style, with the samples of each of its instruments: one for each octave. */
export interface Kit {
  style: FullStyle;
  samples: Record<string, Sample[]>;
}

const cache = /* @__PURE__ */ new WeakMap<Patch, Map<string, Promise<Sample>>>();

let roomResponse: AudioBuffer | undefined;

async function record(instrument: Instrument, octave: number): Promise<Sample> {
  const { patch, duration, note = 0, loop, room, pan = 0 } = instrument;
  const third = Math.round((duration * SAMPLE_RATE) / 3);
  const loopStart = third / SAMPLE_RATE;
  // A whole number of cycles fits the loop; playback corrects the small error of pitch.
  const cycles = 440 * 2 ** ((note + 12 * octave - 63) / 12) * 2 * loopStart;
  const frequency = note ? Math.ceil(cycles) / (2 * loopStart) : 100;

  // A context of its own, where Tone.Offline would swap the host's global one.
  const context = new OfflineContext(2, (3 * third + 0.5) / SAMPLE_RATE, SAMPLE_RATE);
  let buffer: AudioBuffer;
  try {
    const output = new Gain({ context }).connect(context.rawContext.destination);
    if (room) {
      const walls = new Convolver({
        context,
        url: (roomResponse ??= createNoise(0.3, 48000, 5)),
        normalize: false,
      });
      output.chain(walls, new Gain({ context, gain: room / 22 }), context.rawContext.destination);
    }
    await patch({ context, output, frequency });
    buffer = (await context.render(false)).get()!;
  } finally {
    context.dispose();
  }

  const channels = [0, 1].map((channel) => buffer.getChannelData(channel));
  for (const data of channels) (loop ? closeLoop : fadeOut)(data, third);
  const gains = channels.map((data) => levelling(data, 48000));
  const least = Math.min(...gains);
  if (!(least < 1e5)) throw new Error('its patch made no sound at output');
  const side = note && !octave ? -pan : pan;
  channels.forEach((data, channel) => {
    // Evens out what the room did to the balance, but leaves a patch that is meant to be one-sided.
    const gain = Math.min(gains[channel]!, 2 * least) * Math.sqrt(channel ? 1 + side : 1 - side);
    for (let i = 0; i < data.length; i++) data[i]! *= gain;
  });
  return {
    baked: new Map(),
    buffer,
    loopStart,
    pitch: note ? 69 + 12 * Math.log2(frequency / 440) : 0,
  };
}

function sampleOf(instrument: Instrument, octave: number): Promise<Sample> {
  const { patch, duration, note, loop, room, pan } = instrument;
  const known = cache.get(patch) ?? new Map<string, Promise<Sample>>();
  const key = [octave, duration, note, loop, room, pan].join();
  const sample = known.get(key) ?? record(instrument, octave);
  cache.set(patch, known.set(key, sample));
  sample.catch(() => known.delete(key));
  return sample;
}

/**
 * Records a style's instruments, one note at a time so that frames go on in between, and only once for the
 * page.
 */
export async function recordKit(style: FullStyle): Promise<Kit> {
  const samples: Kit['samples'] = {};
  for (const [name, instrument] of Object.entries(style.instruments)) {
    samples[name] = [];
    for (const octave of instrument.note ? [0, 1] : [0]) {
      try {
        samples[name].push(await sampleOf(instrument, octave));
      } catch (cause) {
        throw new Error(`Instrument "${name}": ${messageOf(cause)}`, { cause });
      }
    }
  }
  return { style, samples };
}
