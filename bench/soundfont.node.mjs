// How near our SoundFont player comes to FluidSynth. It needs Debian's fluidsynth, and takes each bank that is installed:
// timgm6mb-soundfont, fluid-soundfont-gm, musescore-general-soundfont. SOUNDFONT=path takes another.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { createServer } from 'vite';
import { root } from '../scripts/entries.mjs';
import { worklets } from '../scripts/worklets.mjs';

const DEBIAN = ['sf2/TimGM6mb.sf2', 'sf2/FluidR3_GM.sf2', 'sf3/MuseScore_General.sf3'];
const LIMIT = 3;

export default async function run() {
  const banks =
    process.env.SOUNDFONT?.split(',') ?? DEBIAN.map((path) => `/usr/share/sounds/${path}`).filter(existsSync);
  const server = await createServer({
    root,
    configFile: false,
    plugins: [worklets()],
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null },
  });
  const { compare } = await server.ssrLoadModule('/bench/soundfont/compare.ts');
  const rows = [];
  for (const bank of banks) {
    const programs = await compare(bank);
    const errors = programs.map(({ error }) => Math.abs(error)).sort((a, b) => a - b);
    const misses = programs.filter(({ error }) => !(Math.abs(error) <= LIMIT));
    const name = basename(bank);
    rows.push(
      {
        name: `${name}, the worst band of the median program`,
        value: errors[errors.length >> 1],
        unit: 'dB',
      },
      { name: `${name}, beyond ${LIMIT} dB`, value: misses.length, unit: `of ${programs.length}`, atMost: 0 },
      ...misses.map(({ label, error }) => ({ name: `  ${label}`, value: error, unit: 'dB' })),
    );
  }
  await server.close();
  return rows;
}
