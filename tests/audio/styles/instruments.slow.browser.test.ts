import { describe, expect, it } from 'vitest';
import { everythingFor } from '../../../src/audio/composer/loading.js';
import { channelsOf } from '../../../src/audio/sampler/sample.js';
import { StyleLibrary } from '../../../src/audio/styles/library.js';
import { STYLES } from '../composer/rig.js';

const library = new StyleLibrary();

/** The strength of one frequency in the first third of a second. */
function strengthAt(data: Float32Array, hz: number, sampleRate: number): number {
  const length = Math.min(data.length, Math.round(sampleRate / 3));
  let [real, imaginary] = [0, 0];
  for (let i = 0; i < length; i++) {
    const value = data[i]! * Math.sin((Math.PI * i) / length);
    real += value * Math.cos((2 * Math.PI * hz * i) / sampleRate);
    imaginary += value * Math.sin((2 * Math.PI * hz * i) / sampleRate);
  }
  return Math.hypot(real, imaginary);
}

describe.each(STYLES)('the instruments of %s', async (style) => {
  const instruments = await library.load(style);

  it('start and end at rest, or loop with no seam', async () => {
    for (const [name, { attack }] of Object.entries(instruments.style.instruments)) {
      for (const { sample } of (await instruments.load(name)).zones) {
        const data = channelsOf(sample)[0]!;
        const last = sample.loopStart === undefined ? 0 : data[sample.loopStart - 1]!;
        expect(Math.abs(data.at(-1)! - last), name).toBeLessThan(1e-3);
        if (!attack) expect(Math.abs(data[0]!), name).toBeLessThan(1e-3);
      }
    }
  });

  it('take under 5.5 MB, so that a second copy on the audio thread still fits in 12', async () => {
    const names = everythingFor(instruments.style, { music: true, ambient: true, heartbeat: true });
    const zones = (await Promise.all(names.map((name) => instruments.load(name)))).flatMap(
      (one) => one.zones,
    );
    expect(zones.reduce((bytes, { sample }) => bytes + sample.frames.byteLength, 0)).toBeLessThan(5.5e6);
  });

  it('play every MIDI pitch from one recording, which is in tune at the bottom and the top', async () => {
    const names = 'piano guitar harp organ strings choir brass reed flute mallet pluckedBass synthLead'.split(
      ' ',
    );
    for (const name of names) {
      const { zones } = await instruments.load(name, [0, 40, 88, 127]);
      for (let pitch = 0; pitch < 128; pitch++)
        expect(
          zones.filter(({ keys }) => pitch >= keys![0] && pitch <= keys![1]),
          `${name} ${pitch}`,
        ).toHaveLength(1);
      for (const { sample, root } of zones.slice(1)) {
        const at = (by: number) =>
          strengthAt(channelsOf(sample)[0]!, 440 * 2 ** ((root + by - 69) / 12), sample.sampleRate);
        expect(at(0), `${name} ${root}`).toBeGreaterThan(Math.max(at(-2), at(2)));
      }
    }
  });
});
