import { describe, expect, it } from 'vitest';
import { amplitudeAt, renderStems, sine, wav } from '../support/stems.js';

const FIXTURES = '/tests/fixtures/audio/';
const quick = { sampleRate: 16000 };
const render = (section, files, duration) =>
  renderStems({ sections: { a: { bpm: 240, ...section } } }, files, { duration }, quick);

/** The pitch that is heard at each time, or 0. */
const pitchesAt = (sound, times) =>
  times.map((time) => [400, 1500, 2500].find((hz) => amplitudeAt(sound, hz, time) > 0.1) ?? 0);

/** An intro of half a second, a loop of a second, and half a second that is in neither. */
const three = wav(2, (time) => sine(time < 0.5 ? 1500 : time < 1.5 ? 400 : 2500)(time), 16000);

async function withSamplerLoop(file: Blob, start, last): Promise<Blob> {
  const chunk = Uint32Array.of(0x6c706d73, 60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, start, last, 0, 0);
  const bytes = await file.arrayBuffer();
  new Uint32Array(bytes)[1]! += chunk.byteLength;
  return new Blob([bytes, chunk]);
}

describe("a stem's own loop points", () => {
  const TIMES = [0.25, 1, 1.6, 1.9, 2.6, 3.4];

  it.each(['looped.ogg', 'looped.opus', 'looped.flac'])('are kept in %s', async (name) => {
    const sound = await render({ layers: [{ src: FIXTURES + name, bars: 1 }] }, undefined, 3.5);
    expect(pitchesAt(sound, TIMES)).toEqual([1500, 400, 400, 400, 400, 400]);
  });

  it('are kept in a WAV, unless the section gives its own', async () => {
    const files = { x: await withSamplerLoop(three, 8000, 23999) };
    const byFile = await render({ layers: [{ src: 'x', bars: 1.5 }] }, files, 3.5);
    expect(pitchesAt(byFile, TIMES)).toEqual([1500, 400, 400, 400, 400, 400]);
    const byBars = await render({ introBars: 0, layers: [{ src: 'x', bars: 2 }] }, files, 3.5);
    expect(pitchesAt(byBars, [1.75, 2.25])).toEqual([2500, 1500]);
  });
});

it('the padding of AAC does not delay a stem or its loop', async () => {
  const onsetsOf = async (src, files?) => {
    const data = (await render({ layers: [{ src, bars: 1 }] }, files, 1.5)).getChannelData(0);
    return [0, 1].map((from) => data.findIndex((x, i) => i > from * 16000 && x > 0.2) / 16000);
  };
  const plain = wav(1, (time) => (time >= 0.25 && time < 0.5 ? sine(1000, 0.4)(time) : 0));
  const expected = (await onsetsOf('plain', { plain })).map((time) => expect.closeTo(time, 3));
  for (const name of ['beep.aac', 'beep.m4a', 'beep-no-edits.m4a'])
    expect([name, await onsetsOf(FIXTURES + name)]).toEqual([name, expected]);
});

it('a layer can be a slice of a longer file', async () => {
  const sound = await render({ layers: [{ src: 'three', offset: 0.5, bars: 1 }] }, { three }, 2.5);
  expect(pitchesAt(sound, [0.1, 0.9, 1.1, 1.4, 2.2])).toEqual([400, 400, 400, 400, 400]);
});

it('a layer can stop at a bar, and comes back with the next pass', async () => {
  const layers = [{ src: 'drums', bars: 1, startBar: 2, stopBar: 4 }];
  const sound = await render({ bpm: 400, bars: 4, layers }, { drums: wav(0.6, sine(400), 16000) }, 4.8);
  const middles = Array.from({ length: 8 }, (_, bar) => 0.6 * bar + 0.3);
  expect(pitchesAt(sound, middles)).toEqual([0, 400, 400, 0, 0, 400, 400, 0]);
});
