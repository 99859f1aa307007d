// The README's five lines on a grey picture, with the speakers tapped and the pixels read.
import { Application, Graphics } from 'pixi.js';
import { TensionBus } from 'tension-engine';
import { renderAudio, TensionAudio } from 'tension-engine/audio';
import { attachPixi } from 'tension-engine/pixi';
import { attachCss } from 'tension-engine/visual';
import { loudness, slice, tempo, truePeak } from '../../tests/audio/support/analysis.ts';

// Whatever reaches the speakers also reaches an analyser, since the library's own context takes no destination.
let analyser;
const connect = Object.getOwnPropertyDescriptor(AudioNode.prototype, 'connect').value;
AudioNode.prototype.connect = function (target, ...ports) {
  if (target instanceof AudioDestinationNode && target.context instanceof AudioContext) {
    connect.call(this, (analyser ??= new AnalyserNode(target.context, { fftSize: 32_768 })));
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

const wait = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));

function centre(picture = app.canvas) {
  const pen = new OffscreenCanvas(160, 90).getContext('2d');
  pen.drawImage(picture, 0, 0);
  return Array.from(pen.getImageData(80, 45, 1, 1).data.subarray(0, 3));
}

/** Enters a room, lets it settle, and measures three seconds of it. */
async function visit(level, roomType) {
  bus.setTension(level, roomType);
  await wait(3.5);
  const [beat, time] = [bus.beat(), performance.now()];
  const samples = new Float32Array(analyser.fftSize);
  let power = 0;
  for (let i = 0; i < 4; i++) {
    await wait(0.75);
    analyser.getFloatTimeDomainData(samples);
    power += samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length / 4;
  }
  const bpm = ((bus.beat() - beat) / (performance.now() - time)) * 60_000;
  return { bpm, decibels: 10 * Math.log10(power), heartbeat: audio.meters().heartbeat, pixel: centre() };
}

async function playScore(url) {
  await audio.loadScore(url);
  const { decibels } = await visit(4, 'COMBAT');
  return { decibels, section: audio.section };
}

async function renderOffline() {
  const sound = slice(await renderAudio({ duration: 20, levels: [[0, 5]] }), 4);
  return { bpm: tempo(sound, 120, 200), loudness: loudness(sound), truePeak: truePeak(sound) };
}

/** A pure green box under the CSS adapter at level 3, which only a screenshot can read. */
async function lightByCss() {
  const box = Object.assign(document.createElement('div'), { id: 'box' });
  box.style.cssText = 'width: 160px; height: 90px; background: #0c0';
  document.body.append(box);
  bus.setTension(3);
  await wait(2);
  attachCss(bus, box);
  await wait(0.5);
}

async function readScreenshot(base64) {
  return centre(await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob()));
}

async function finish() {
  bus.dispose();
  await wait(0.6);
  return { errors, contextState: audio.context.state };
}

window.game = { audio, visit, playScore, renderOffline, lightByCss, readScreenshot, finish };
