// Renders the demo's example score with the built-in band, in Chromium, and encodes it with ffmpeg (which must be on
// PATH). The result is committed, so this only needs running when the score below changes.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { root } from './entries.mjs';
import { serveWithBrowser } from './serve.mjs';

const OUT = `${root}demo/public/score`;
const TAIL = 1.4;

// For each stem: the band's `layers`, the tension `value` they play at, and the first bar of each take.
const SECTIONS = {
  explore: {
    section: { bpm: 100, beatsPerBar: 3, levels: [1, 2] },
    stems: {
      bed: { layers: ['pad', 'bass'], value: 0.3, bars: 4 },
      tune: { layers: ['motif', 'arpeggio'], value: 0.3, bars: 4, seeds: [1, 2], from: [1, 2] },
    },
  },
  fight: {
    section: { bpm: 126.25, levels: [3, 5] },
    stems: {
      bed: { layers: ['pad', 'bass'], value: 0.7, bars: 4, gain: 1.25 },
      drums: { layers: ['percussion'], value: 0.8, bars: 2, seeds: [1, 2], pickupBeats: 1, gain: 1.25 },
      arpeggio: { layers: ['arpeggio'], value: 0.7, bars: 4, from: [3, 4] },
      lead: { layers: ['motif'], value: 0.7, bars: 4, from: [4, 5] },
    },
  },
  boss: {
    section: { bpm: 156, rooms: ['BOSS'] },
    roomType: 'BOSS',
    stems: {
      band: { layers: ['pad', 'bass', 'percussion', 'arpeggio'], value: 1, bars: 4 },
      lead: { layers: ['motif'], value: 1, bars: 4, from: 4 },
    },
  },
  release: {
    section: { bpm: 112 },
    stems: { chord: { layers: ['pad', 'bass', 'arpeggio'], value: 0.3, bars: 1 } },
  },
};

const TRANSITIONS = [
  { from: '*', to: 'fight', at: 'bar', fade: 0.6, fadeIn: 0 },
  { from: '*', to: 'boss', at: 'beat', fade: 0.3, fadeIn: 0 },
  { from: '*', to: 'explore', at: 'bar', fade: 1.5 },
  { from: 'fight', to: 'explore', at: 'bar', bridge: 'release', minStay: 4 },
  { from: 'boss', to: 'explore', at: 'bar', bridge: 'release' },
];

/** Runs in the page. Returns a WAV file in base64. */
async function renderTake({ source, tail, seed, roomType = 'COMBAT', section, stem }) {
  const { Band } = await import(`${source}/audio/band/band.ts`);
  const { encodeWav } = await import(`${source}/audio/index.ts`);
  const { parseProfile } = await import(`${source}/core/index.ts`);
  const { bpm, beatsPerBar = 4 } = section;
  const { layers, value, bars, pickupBeats = 0 } = stem;
  const names = Object.keys(parseProfile().audio.layers);
  const solo = Object.fromEntries(names.map((name) => [name, [[0, +layers.includes(name)]]]));
  const mood = {
    value,
    roomType,
    sound: parseProfile({ audio: { style: 'synthwave', layers: solo } }).audio,
  };
  const duration = 15 / bpm;
  const stepsPerBar = beatsPerBar * 4;
  const steps = bars * stepsPerBar;
  const pickup = pickupBeats * 4;
  const context = new OfflineAudioContext(2, ((pickup + steps) * duration + tail) * 48000, 48000);
  const output = new GainNode(context);
  output.connect(context.destination);
  const outputs = { music: output, ambient: output, heartbeat: output, stingers: output };
  const band = new Band({ context, outputs, seed });
  await band.prepare(mood.sound);
  band.setMood(mood, 0);
  // The pickup is the end of a phrase's fill, and the loop leaves room for it. A bar of three drops its fourth beat.
  for (let i = -pickup; i < steps - pickup; i++) {
    const step = i < 0 ? 64 + i : Math.floor(i / stepsPerBar) * 16 + (i % stepsPerBar);
    band.playStep({ step, time: (pickup + i) * duration, duration, mood, parts: { music: true } });
  }
  const end = (pickup + steps) * duration;
  band.release(end);
  output.gain.setValueAtTime(1, end + tail / 2).linearRampToValueAtTime(0, end + tail);
  const bytes = new Uint8Array(await (await encodeWav(await context.startRendering())).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

function encode(base64, file) {
  const options = '-v error -f wav -i - -ar 32000 -q:a 8 -map_metadata -1'.split(' ');
  execFileSync('ffmpeg', [...options, `${OUT}/${file}`], { input: Buffer.from(base64, 'base64') });
  return file;
}

const site = await serveWithBrowser({
  root: `${root}bench`,
  cacheDir: `${root}node_modules/.vite-score`,
  optimizeDeps: { entries: ['audio.browser.ts'] },
});
try {
  const page = await site.browser.newPage();
  await page.goto(site.url);
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT, { recursive: true });
  const sections = {};
  for (const [name, { section, roomType, stems }] of Object.entries(SECTIONS)) {
    sections[name] = { ...section, layers: [] };
    for (const [part, stem] of Object.entries(stems)) {
      const { seeds = [1], bars, from, gain, pickupBeats } = stem;
      const files = [];
      for (const [take, seed] of seeds.entries()) {
        const job = { source: `/@fs/${root}src`, tail: TAIL, seed, roomType, section, stem };
        files.push(
          encode(await page.evaluate(renderTake, job), `${name}-${part}${take ? `-${take + 1}` : ''}.mp3`),
        );
      }
      const variations = files.length > 1 ? files.slice(1) : undefined;
      sections[name].layers.push({
        name: part,
        src: files[0],
        variations,
        bars,
        from,
        gain,
        pickupBeats,
        tail: true,
      });
    }
  }
  writeFileSync(
    `${OUT}/score.json`,
    `${JSON.stringify({ version: 1, sections, transitions: TRANSITIONS }, null, 2)}\n`,
  );
} finally {
  await site.close();
}
