// Renders the demo's finished song with the built-in composer, in Chromium, and encodes it with ffmpeg (which must be on
// PATH). The result is committed, so this only needs running when the plan below changes.
import { execFileSync } from 'node:child_process';
import { root } from './entries.mjs';
import { serveWithBrowser } from './serve.mjs';

const BPM = 126;
const BAR = 240 / BPM;
/** Like a released track, it has an intro, calm and driving passages and a fade-out, and is not cut to loop. */
const PLAN = [
  { level: 2, bars: 18 },
  { level: 4, bars: 16 },
  { level: 5, bars: 10 },
];
const FADE_OUT = 2 * BAR;
const SAMPLE_RATE = 32000;

/** Runs in the page. Returns a WAV file as a data URL. */
async function render({ source, script, options }) {
  const { encodeWav, renderAudio } = await import(`${source}/audio/index.ts`);
  const reader = new FileReader();
  reader.readAsDataURL(await encodeWav(await renderAudio(script, options)));
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

let duration = 0;
// Each level is set a little before its bar line, since the music is scheduled ahead.
const levels = PLAN.flatMap(({ level, bars }) => [
  [Math.max(0, duration - 0.45), level],
  [(duration += bars * BAR) - 0.46, level],
]);
const options = {
  profile: { bpm: [[0, BPM]], glide: { rise: 0.3 }, audio: { style: 'adventure' } },
  volumes: { ambient: 0, heartbeat: 0, stingers: 0 },
  sampleRate: SAMPLE_RATE,
};

const site = await serveWithBrowser({
  root: `${root}bench`,
  cacheDir: `${root}node_modules/.vite-score`,
  optimizeDeps: { entries: ['music.browser.ts'] },
});
try {
  const page = await site.browser.newPage();
  await page.goto(site.url);
  const wav = await page.evaluate(render, {
    source: `/@fs/${root}src`,
    script: { duration, levels },
    options,
  });
  const filters = `volume=3dB,afade=t=out:st=${duration - FADE_OUT}:d=${FADE_OUT}`;
  const encoding = `-v error -y -f wav -i - -af ${filters} -q:a 8 -map_metadata -1`.split(' ');
  execFileSync('ffmpeg', [...encoding, `${root}demo/public/song.mp3`], {
    input: Buffer.from(wav.split(',')[1], 'base64'),
  });
} finally {
  await site.close();
}
