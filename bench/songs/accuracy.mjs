// How often describeSong and music-tempo find the beat, in FluidSynth's renders of MIDI files with one tempo:
// `node bench/songs/accuracy.mjs SOUNDFONT FILE.mid...`, after `npm run build`. Renders are kept in .scratch/songs.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import MusicTempo from 'music-tempo';
import { describeSong } from 'tension-engine/audio';
import { root } from '../../scripts/entries.mjs';
import { isRightGrid, isRightTempo, judge, truthOf } from './judge.mjs';

const SECONDS = 180;
const SAMPLE_RATE = 22050;
const FOLDER = `${root}.scratch/songs`;

function render(soundFont, file) {
  const raw = `${FOLDER}/${basename(file)}.raw`;
  const options = `-niq -r ${SAMPLE_RATE} -g 0.5 -C0 -o synth.dynamic-sample-loading=1 -o synth.polyphony=64 -T raw -O s16`;
  if (!existsSync(raw)) execFileSync('fluidsynth', [...options.split(' '), '-F', raw, soundFont, file]);
  const stereo = new Int16Array(new Uint8Array(readFileSync(raw)).buffer);
  const length = Math.min(stereo.length / 2, SECONDS * SAMPLE_RATE);
  return new Float32Array(length).map((_, i) => (stereo[2 * i] + stereo[2 * i + 1]) / 65536);
}

/** It gives every beat, and no grid. So the best line through its beats is taken, which only flatters it. */
function judgePeer(truth, mono) {
  const at44100 = new Float32Array(2 * mono.length - 2).map(
    (_, i) => (mono[i >> 1] + mono[(i + 1) >> 1]) / 2,
  );
  const { tempo, beats } = new MusicTempo(at44100);
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const middle = (beats.length - 1) / 2;
  const step =
    mean(beats.map((time, i) => time * (i - middle))) / mean(beats.map((_, i) => (i - middle) ** 2));
  // It dates an onset by the start of its window, and so early. Any delay up to one window is allowed for.
  const lines = [0, 0.012, 0.023, 0.035, 0.046].map((delay) =>
    beats.map((_, i) => mean(beats) + (i - middle) * step + delay),
  );
  return {
    tempo: isRightTempo(truth, tempo),
    grid: lines.some((line) => isRightGrid(truth, 60 / step, line)),
  };
}

const seconds = { sound: 0, describeSong: 0, 'music-tempo': 0 };

/** Counts the CPU time of some work. */
async function timed(name, work) {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  seconds[name] += (user + system) / 1e6;
  return result;
}

const [soundFont, ...files] = process.argv.slice(2);
mkdirSync(FOLDER, { recursive: true });
const results = [];
for (const file of files) {
  const truth = truthOf(readFileSync(file), SECONDS);
  if (!truth) continue;
  const mono = render(soundFont, file);
  const ours = judge(
    truth,
    await timed('describeSong', () => describeSong({ sampleRate: SAMPLE_RATE, channels: [mono] })),
  );
  const peer = await timed('music-tempo', () => judgePeer(truth, mono));
  seconds.sound += mono.length / SAMPLE_RATE;
  results.push({ ...ours, 'music-tempo: tempo': peer.tempo, 'music-tempo: grid': peer.grid });
  console.log(
    `${basename(file)}: ${Object.keys(results.at(-1))
      .filter((key) => results.at(-1)[key])
      .join(', ')}`,
  );
}
for (const key of new Set(results.flatMap(Object.keys))) {
  const judged = results.filter((result) => key in result);
  console.log(`${key}: ${judged.filter((result) => result[key]).length} of ${judged.length}`);
}
for (const name of ['describeSong', 'music-tempo'])
  console.log(`${name}: ${(seconds.sound / seconds[name]).toFixed(0)} times real time`);
