// Renders the demo's example score with the built-in composer, in Chromium, and encodes it with ffmpeg (which must be on
// PATH). The result is committed, so this only needs running when the score below changes.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { root } from './entries.mjs';
import { serveWithBrowser } from './serve.mjs';

const OUT = `${root}demo/public/score`;
const TAIL = 1.6;
/** With these, `explore` and `fight` cover 60 to 160 BPM between them. */
const FOLLOW = [0.75, 1.34];
const KEY = 'D';

// For each stem: the composer's `layers`, the tension `value` they play at, and the number of `takes`.
const SECTIONS = {
  explore: {
    section: { bpm: 80, follow: FOLLOW, beatsPerBar: 3, levels: [1, 2] },
    stems: {
      bed: { layers: ['pad', 'bass'], value: 0.3, bars: 4 },
      tune: { layers: ['motif', 'arpeggio'], value: 0.3, bars: 4, takes: 2, from: [1, 2] },
    },
  },
  fight: {
    section: { bpm: 126.25, follow: FOLLOW, levels: [3, 5] },
    stems: {
      bed: { layers: ['pad', 'bass'], value: 0.7, bars: 4, gain: 1.25 },
      drums: { layers: ['percussion'], value: 0.8, bars: 2, takes: 2, pickupBeats: 1, gain: 1.25 },
      arpeggio: { layers: ['arpeggio'], value: 0.7, bars: 4, from: [3, 4] },
      lead: { layers: ['motif'], value: 0.7, bars: 4, from: [4, 5] },
    },
  },
  boss: {
    section: { bpm: 150, follow: FOLLOW, rooms: ['BOSS'] },
    roomType: 'BOSS',
    stems: {
      band: { layers: ['pad', 'bass', 'percussion', 'arpeggio'], value: 1, bars: 4 },
      lead: { layers: ['motif'], value: 1, bars: 4, from: 4 },
    },
  },
  release: {
    section: { bpm: 100, follow: FOLLOW },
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

/** Runs in the page. Returns a WAV file in base64, and the scale and the chord of each bar as pitch classes. */
async function renderTake({ source, tail, key, seed, roomType = 'COMBAT', section, stem }) {
  const { Composer } = await import(`${source}/audio/composer/composer.ts`);
  const { Sampler } = await import(`${source}/audio/sampler/sampler.ts`);
  const { StyleLibrary } = await import(`${source}/audio/styles/library.ts`);
  const { encodeWav } = await import(`${source}/audio/index.ts`);
  const { parseProfile, toLevel } = await import(`${source}/core/index.ts`);
  const { bpm, beatsPerBar = 4 } = section;
  const { layers, value, bars, pickupBeats = 0 } = stem;
  const names = Object.keys(parseProfile().audio.layers);
  const solo = Object.fromEntries(names.map((name) => [name, [[0, +layers.includes(name)]]]));
  const sound = parseProfile({ audio: { style: 'synthwave', key, layers: solo } }).audio;
  const situation = { value, target: value, level: Math.round(toLevel(value)), roomType, moods: {}, sound };
  const end = ((pickupBeats + bars * beatsPerBar) * 60) / bpm;
  const context = new OfflineAudioContext(2, (end + tail) * 48000, 48000);
  const output = new GainNode(context);
  output.connect(context.destination);
  output.gain.setValueAtTime(1, end + tail / 2).linearRampToValueAtTime(0, end + tail);
  const sampler = new Sampler({
    context,
    outputs: { music: output, ambient: output, heartbeat: output, stingers: output },
  });
  // One library for all takes, so that the instruments are rendered once.
  const styles = (globalThis.styles ??= new StyleLibrary());
  const composer = new Composer({ sampler, styles, seed, report: reportError });
  await Promise.all([sampler.ready, composer.prepare('synthwave')]);
  composer.follow(situation, 0);
  composer.setParts({ music: true, ambient: false, heartbeat: false }, 0, 0);
  const harmonies = [];
  // The pickup is the end of a phrase's fill, and the loop leaves room for it. A bar of three drops its fourth beat.
  for (let beat = -pickupBeats; beat < bars * beatsPerBar - pickupBeats; beat += 0.25) {
    const index = beat < 0 ? 3 : Math.floor(beat / beatsPerBar);
    const bar = { index, start: beat < 0 ? -beatsPerBar : index * beatsPerBar, beats: beatsPerBar };
    const time = ((pickupBeats + beat) * 60) / bpm;
    const harmony = composer.play({
      from: beat,
      to: beat + 0.25,
      time,
      duration: 15 / bpm,
      bpm,
      bar,
      situation,
      joins: time === 0,
    });
    if (beat >= 0) harmonies[index] = harmony;
  }
  composer.stop(end);
  await sampler.flush();
  const bytes = new Uint8Array(await (await encodeWav(await context.startRendering())).arrayBuffer());
  sampler.dispose();
  return { wav: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')), harmonies };
}

/** Runs in the page. Returns the `key` and `chords` of a section with these harmonies. */
async function nameHarmonies({ source, harmonies }) {
  const { parseChords, parseKey } = await import(`${source}/audio/theory/harmony.ts`);
  const { KEYS } = await import(`${source}/core/profile/sound.ts`);
  const [{ key, scale }] = harmonies;
  const modes = ['major', 'minor', 'dorian', 'phrygian', 'lydian', 'harmonic minor'].map(
    (mode) => `${key} ${mode}`,
  );
  const nameOf = ({ chord }) =>
    ['', 'm', 'dim', 'aug', 'sus2', '5']
      .map((quality) => KEYS[chord[0]] + quality)
      .find((name) => parseChords(name)[0].every((note) => chord.includes(note)));
  return {
    key: modes.find((name) => `${parseKey(name).scale}` === `${scale}`),
    chords: harmonies.map(nameOf),
  };
}

function encode(base64, file) {
  const options = '-v error -f wav -i - -ar 32000 -q:a 8 -map_metadata -1'.split(' ');
  execFileSync('ffmpeg', [...options, `${OUT}/${file}`], { input: Buffer.from(base64, 'base64') });
  return file;
}

const site = await serveWithBrowser({
  root: `${root}bench`,
  cacheDir: `${root}node_modules/.vite-score`,
  optimizeDeps: { entries: ['music.browser.ts'] },
});
try {
  const page = await site.browser.newPage();
  await page.goto(site.url);
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT, { recursive: true });
  const source = `/@fs/${root}src`;
  const sections = {};
  for (const [name, { section, roomType, stems }] of Object.entries(SECTIONS)) {
    const layers = [];
    let named;
    for (const [part, stem] of Object.entries(stems)) {
      const { takes = 1, bars, from, gain, pickupBeats } = stem;
      const files = [];
      for (let seed = 1; files.length < takes; seed++) {
        if (seed > 50) throw new Error(`No take of ${name}/${part} has the chords of the first stem.`);
        const job = { source, tail: TAIL, key: KEY, seed, roomType, section, stem };
        const { wav, harmonies } = await page.evaluate(renderTake, job);
        const own = await page.evaluate(nameHarmonies, { source, harmonies });
        named ??= own;
        // Another seed may choose other chords, which only drums can play over.
        if (part !== 'drums' && JSON.stringify(own) !== JSON.stringify(named)) continue;
        files.push(encode(wav, `${name}-${part}${files.length > 0 ? `-${files.length + 1}` : ''}.mp3`));
      }
      const variations = files.length > 1 ? files.slice(1) : undefined;
      layers.push({ name: part, src: files[0], variations, bars, from, gain, pickupBeats, tail: true });
    }
    sections[name] = { ...section, ...named, layers };
  }
  writeFileSync(
    `${OUT}/score.json`,
    `${JSON.stringify({ version: 1, sections, transitions: TRANSITIONS }, null, 2)}\n`,
  );
} finally {
  await site.close();
}
