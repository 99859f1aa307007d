// The README's five lines on a grey picture, with the speakers tapped and the pixels read.
import { Application, Graphics } from 'pixi.js';
import { TensionBus } from 'tension-engine';
import { encodeWav, renderAudio, TensionAudio } from 'tension-engine/audio';
import { attachPixi } from 'tension-engine/pixi';
import { loudness, slice, tempo, truePeak } from '../../tests/audio/support/analysis.ts';
import { pixelAt, wait } from './page.js';

// Whatever reaches the speakers also reaches an analyser, since the library's own context takes no destination.
const analysers = new Map();
const connect = Object.getOwnPropertyDescriptor(AudioNode.prototype, 'connect').value;
AudioNode.prototype.connect = function (target, ...ports) {
  if (target instanceof AudioDestinationNode && target.context instanceof AudioContext) {
    const { context } = target;
    if (!analysers.has(context)) analysers.set(context, new AnalyserNode(context, { fftSize: 32_768 }));
    connect.call(this, analysers.get(context));
  }
  return connect.call(this, target, ...ports);
};

const host = location.search === '?host' ? new AudioContext() : undefined;
const app = new Application();
await app.init({ width: 160, height: 90, preserveDrawingBuffer: true });
app.stage.addChild(new Graphics().rect(0, 0, 160, 90).fill(0x808080));
document.body.append(app.canvas);

const errors = [];
const bus = new TensionBus();
bus.on('error', (error) => errors.push(error.message));
const audio = new TensionAudio(bus, { context: host });
attachPixi(bus, app, { flashes: false });
app.ticker.add((ticker) => bus.update(ticker.deltaMS / 1000));

/** Enters a room, lets it settle, and measures three seconds of it. */
async function visit(level, roomType) {
  bus.setTension(level, roomType);
  // Past the glide, which would take longer where frames are slow.
  bus.update(3.9);
  await wait(2.5);
  const [beat, time] = [bus.beat(), performance.now()];
  const analyser = analysers.get(audio.context);
  const samples = new Float32Array(analyser.fftSize);
  let power = 0;
  for (let i = 0; i < 4; i++) {
    await wait(0.75);
    analyser.getFloatTimeDomainData(samples);
    power += samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length / 4;
  }
  const bpm = ((bus.beat() - beat) / (performance.now() - time)) * 60_000;
  return {
    bpm,
    decibels: 10 * Math.log10(power),
    heartbeat: audio.meters().heartbeat,
    pixel: pixelAt(app.canvas),
  };
}

async function playScore(score, level, options) {
  await audio.loadScore(score, options);
  const { bpm, decibels } = await visit(level, 'COMBAT');
  return { bpm, decibels, section: audio.section, hasHarmony: audio.harmony !== null };
}

/** Plays a 440 Hz stem of 120 BPM at level 4, and finds its pitch. Resampled, it would be 513 Hz. */
async function stretchSine() {
  const sine = new AudioBuffer({ length: 96_000, sampleRate: 48_000 });
  sine
    .getChannelData(0)
    .forEach((_, i, data) => (data[i] = 0.5 * Math.sin((2 * Math.PI * 440 * i) / 48_000)));
  const section = { bpm: 120, follow: [0.75, 1.34], layers: [{ src: 'sine.wav', bars: 1 }] };
  const files = { 'sine.wav': await encodeWav(sine) };
  await audio.loadScore({ version: 1, sections: { sine: section } }, { files });
  await wait(3);
  const { bpm } = await visit(4, 'COMBAT');
  const analyser = analysers.get(audio.context);
  const spectrum = new Float32Array(analyser.frequencyBinCount);
  analyser.smoothingTimeConstant = 0;
  analyser.getFloatFrequencyData(spectrum);
  return {
    bpm,
    hertz: (spectrum.indexOf(Math.max(...spectrum)) * audio.context.sampleRate) / analyser.fftSize,
  };
}

async function renderOffline() {
  const sound = slice(await renderAudio({ duration: 20, levels: [[0, 5]] }), 4);
  return { bpm: tempo(sound, 120, 200), loudness: loudness(sound), truePeak: truePeak(sound) };
}

async function finish() {
  bus.dispose();
  await wait(0.6);
  return { errors, contextState: audio.context.state };
}

window.game = { state: () => audio.state, visit, playScore, stretchSine, renderOffline, finish };
