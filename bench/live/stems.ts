import { encodeWav, TensionAudio } from 'tension-engine/audio';
import { busAt, play, runningContext } from './game.js';

export { silence } from './game.js';

const BPM = 128;
const BARS = 4;

/** A stereo stem that is never silent, since the stretcher rests in silence: a note on each beat, over noise. */
function stem(context: AudioContext, hz: number): Promise<Blob> {
  const { sampleRate } = context;
  const beat = (60 / BPM) * sampleRate;
  const buffer = context.createBuffer(2, BARS * 4 * beat, sampleRate);
  for (const side of [0, 1]) {
    const note = (i: number) =>
      Math.sin((2 * Math.PI * (hz + side) * i) / sampleRate) * Math.exp((-3 * (i % beat)) / beat);
    buffer
      .getChannelData(side)
      .forEach((_, i, data) => (data[i] = 0.08 * note(i) + 0.01 * (Math.random() - 0.5)));
  }
  return encodeWav(buffer);
}

/** So many layers at level 5, and nothing built in. With `follow` they are stretched to 1.25 times their tempo. */
export async function layers(count: number, follow?: number[]): Promise<void> {
  const context = await runningContext();
  const bus = busAt(5);
  bus.on('error', reportError);
  const audio = new TensionAudio(bus, { context });
  const files: Record<string, Blob> = {};
  for (let i = 1; i <= count; i++) files[`layer ${i}`] = await stem(context, 110 * i);
  const section = { bpm: BPM, follow, layers: Object.keys(files).map((src) => ({ src, bars: BARS })) };
  const builtIn = { ambient: false, heartbeat: false };
  audio.stop();
  await audio.loadScore({ version: 1, sections: { section }, builtIn }, { files });
  await audio.start();
  play(context, bus);
}
