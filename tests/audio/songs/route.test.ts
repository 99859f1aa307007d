import { describeSong } from 'tension-engine/audio';
import { beforeAll, describe, expect, it } from 'vitest';
import { editionOf } from '../../../src/audio/songs/edition.js';
import { hitsOf } from '../../../src/audio/songs/percussion.js';
import { toRecording } from '../../../src/audio/songs/recording.js';
import { Route } from '../../../src/audio/songs/route.js';
import { inSlices } from '../../../src/audio/worker/slices.js';
import { clicks, soundOf } from '../support/analysis.js';
import { band } from './band.js';

const song = band({ bpm: 127.3, lead: 0.7, form: 'ccDDccDDD', fade: 4 });
const { sampleRate } = song;
let edition;

beforeAll(async () => {
  const file = { path: 'a', recording: await inSlices(toRecording(song)) };
  edition = editionOf(
    { spec: { song: 'a', arrange: true }, file, playsOnce: false },
    true,
    await describeSong(song, { loop: { start: 0.7, end: 0.7 + 32 * song.bar } }),
  );
});

/** So many bars, each at the level that `levelAt` gives for its index. */
function walk(count, levelAt) {
  const route = new Route(() => edition, 1);
  const bars = [route.barAt(0)];
  while (bars.length < count) {
    const { position, start, beats } = bars.at(-1);
    route.level = levelAt(bars.length);
    route.chooseAgain(position);
    bars.push(route.barAt(start + beats + 1e-6));
  }
  return { route, bars, places: bars.map(({ number }) => edition.layout.bars[number].from) };
}

describe('the route through an arranged song', () => {
  it('keeps the song in its own order at level 3', () => {
    const { places } = walk(100, () => 3);
    const steps = places.slice(1).map((place, i) => Math.round((place - places[i]) / song.bar));
    expect(new Set(steps).size).toBe(2);
    expect(steps.filter((step) => step !== 1).length).toBeLessThan(5);
  });

  it.each([1, 5])('stays in the passages that suit level %i, and goes through all of them', (level) => {
    const { places } = walk(300, () => level);
    const later = places.slice(8);
    const suited = later.filter((place) => song.isDriving(place + 0.5) === (level === 5));
    expect(suited.length / later.length).toBeGreaterThan(0.95);
    for (let i = 0; i + 32 < later.length; i++)
      expect(new Set(later.slice(i, i + 32)).size).toBeGreaterThanOrEqual(10);
  });

  it('jumps without a click', () => {
    const { route, bars } = walk(60, (index) => (index % 12 < 6 ? 5 : 1));
    const jumps = bars.filter((bar, i) => i > 0 && bar.shift !== bars[i - 1].shift);
    expect(jumps.length).toBeGreaterThan(5);
    for (const { position } of jumps)
      expect(
        clicks(
          soundOf(route.read(Math.round((position - 0.1) * sampleRate), 0.115 * sampleRate), sampleRate),
        ),
      ).toEqual([]);
  });

  it.each([3, 5])("adds drums within 5 ms of the song's own after an hour at level %i", (level) => {
    const { route, bars, places } = walk(Math.ceil(3600 / song.bar), () => level);
    const driving = bars.filter((_, i) => i > bars.length - 40 && song.isDriving(places[i] + 0.5));
    const snares = driving.flatMap((bar) =>
      hitsOf(bar, true).flatMap(([role, beat]) => (role === 'snare' ? bar.start + beat : [])),
    );
    expect(snares.length).toBeGreaterThan(20);
    for (const beat of snares) {
      const [data] = route.read(Math.round((route.positionAt(beat) - 0.03) * sampleRate), 0.06 * sampleRate);
      const hit = data.findIndex((value, i) => Math.abs(value - data[i - 1]) > 0.12);
      expect(Math.abs(hit / sampleRate - 0.03)).toBeLessThan(0.005);
    }
  });
});
