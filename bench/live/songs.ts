import MusicTempo from 'music-tempo';
import { describeSong, encodeWav, TensionAudio } from 'tension-engine/audio';
import { busAt, play, runningContext } from './game.js';

export { silence } from './game.js';

const BPM = 126;
/** The whole bars of the demo's song before its fade-out. */
const BARS = 42;

async function decoded(sampleRate: number): Promise<AudioBuffer> {
  return new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(
    await (await fetch('song.mp3')).arrayBuffer(),
  );
}

/** The demo's song, repeated for so many minutes. */
async function repeated(minutes: number, sampleRate: number, numberOfChannels: number): Promise<AudioBuffer> {
  const song = await decoded(sampleRate);
  const long = new AudioBuffer({ length: 60 * minutes * sampleRate, sampleRate, numberOfChannels });
  const lap = Math.round((BARS * 240 * sampleRate) / BPM);
  for (let side = 0; side < numberOfChannels; side++)
    for (let at = 0; at < long.length; at += lap)
      long.copyToChannel(song.getChannelData(side).subarray(0, lap), side, at);
  return long;
}

/** The seconds that an analysis takes, and the longest that the page's own thread was held up in them. */
export async function analyse(
  by: 'describeSong' | 'music-tempo',
  minutes: number,
): Promise<{ seconds: number; stall: number }> {
  const samples = (await repeated(minutes, 44100, 1)).getChannelData(0);
  const start = performance.now();
  let [last, stall] = [start, 0];
  const tick = (): void => void (stall = Math.max(stall, -last + (last = performance.now())));
  const timer = setInterval(tick, 4);
  const bpm =
    by === 'music-tempo'
      ? Number(new MusicTempo(samples).tempo)
      : (await describeSong({ sampleRate: 44100, channels: [samples] })).bpm;
  tick();
  clearInterval(timer);
  if (!bpm) throw new Error(`${by} found no tempo.`);
  return { seconds: (last - start) / 1000, stall };
}

async function start(section: object, file: Blob): Promise<void> {
  const context = await runningContext();
  const bus = busAt(5);
  bus.on('error', reportError);
  const audio = new TensionAudio(bus, { context });
  const score = { version: 1, sections: { section }, builtIn: { ambient: false, heartbeat: false } };
  audio.stop();
  await audio.loadScore(JSON.parse(JSON.stringify(score)), { files: { file } });
  await audio.start();
  play(context, bus);
}

/** The demo's song at level 5, with nothing built in. Arranged, it is stretched to 1.08 times its tempo, and so is the stem. */
export async function playAs(kind: 'song' | 'arranged' | 'stem'): Promise<void> {
  const file = await (await fetch('song.mp3')).blob();
  if (kind === 'stem')
    return start({ bpm: BPM, tempo: [0.95, 1.08], layers: [{ src: 'file', bars: BARS, offset: 0 }] }, file);
  return start(
    { song: 'file', ...(kind === 'arranged' && { arrange: true, ...(await describeSong(file)) }) },
    file,
  );
}

/** An arranged stereo song of so many minutes, for its memory. */
export async function playFor(minutes: number): Promise<void> {
  const passages = [{ start: 0, end: 60 * minutes, energy: 1 }];
  const stated = { bpm: BPM, firstDownbeat: 0, loop: { start: 0, end: 60 * minutes }, passages };
  return start(
    { song: 'file', arrange: true, ...stated },
    await encodeWav(await repeated(minutes, 48000, 2)),
  );
}
