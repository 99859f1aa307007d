// The bot plays the demo game in Chromium, in real time with sound, for ten minutes (or `node game.mjs MINUTES`).
// It has moods, lights, pauses, an arranged MIDI theme and stretched stems on, as well as the built-in music.
// Fails if audio nodes, textures, elements or the heap grow, or if the sound drops out.
import { serveWithBrowser } from '../serve.mjs';
import { AUTOPLAY } from '../browser.mjs';

const minutes = Number(process.argv[2] ?? 10);

/** Runs in the page before its scripts. Whatever reaches the speakers also reaches a worklet that times silences. */
function tapSpeakers() {
  localStorage.setItem('tension-engine:settings', '{"version":1,"flashes":true,"motion":true,"sound":true}');
  const processor = `registerProcessor('silences', class extends AudioWorkletProcessor {
    quiet = 0;
    process([[samples]]) {
      this.quiet = samples?.some((sample) => Math.abs(sample) > 1e-5) ? 0 : this.quiet + 1;
      if (this.quiet === 4) this.port.postMessage(currentTime);
      return true;
    }
  })`;
  const connect = Object.getOwnPropertyDescriptor(AudioNode.prototype, 'connect').value;
  const outputs = [];
  AudioNode.prototype.connect = function (target, ...ports) {
    if (target instanceof AudioDestinationNode && this.context instanceof AudioContext) outputs.push(this);
    return connect.call(this, target, ...ports);
  };
  window.listenTo = async (audio) => {
    const { context } = audio;
    const counts = { steps: 0, late: 0, lost: 0, silences: 0 };
    await context.audioWorklet.addModule(
      URL.createObjectURL(new Blob([processor], { type: 'text/javascript' })),
    );
    window.tap = new AudioWorkletNode(context, 'silences', { numberOfOutputs: 0 });
    window.tap.port.onmessage = () => counts.silences++;
    for (const node of outputs.splice(0)) if (node.context === context) connect.call(node, window.tap);
    let due;
    audio.on('step', ({ time, duration }) => {
      counts.steps++;
      if (time < context.currentTime) counts.late++;
      if (time - due > 0.001) counts.lost++;
      due = time + duration;
    });
    window.counts = counts;
  };
}

/** Runs in the page. The keep's quiet rooms play MIDI, fights play stretched stems, and the rest is the caves' style. */
async function loadMixedScore() {
  const { bus, sound } = window.playSession;
  const { fight } = (await (await fetch('score/score.json')).json()).sections;
  const layers = fight.layers.map(({ src, variations, ...layer }) => ({
    ...layer,
    src: `score/${src}`,
    variations: variations?.map((file) => `score/${file}`),
  }));
  const met = (window.met = new Set());
  sound.audio.on('sectionStart', ({ section }) => met.add(section));
  bus.on('error', (error) => console.error(error.message));
  bus.on('bar', () => {
    met.add(sound.audio.style);
    for (const [mood, weight] of Object.entries(bus.frame.moods)) if (weight === 1) met.add(mood);
  });
  await sound.audio.loadScore({
    version: 1,
    sections: {
      midi: { midi: 'theme.mid', arrange: true, moods: ['keep'], levels: [1, 2] },
      stretched: { ...fight, layers, follow: [0.8, 1.25] },
    },
  });
}

async function sample(page, devtools) {
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  const { metrics } = await devtools.send('Performance.getMetrics');
  const metric = (name) => metrics.find((entry) => entry.name === name).value;
  const inPage = await page.evaluate(() => {
    const { stage, runsFinished } = window.playSession;
    const textures = stage.app.renderer.texture.managedTextures.filter(Boolean).length;
    return { textures, runs: runsFinished.value, ...window.counts };
  });
  return {
    heap: +(usedSize / 1e6).toFixed(1),
    audioNodes: metric('AudioHandlers'),
    elements: metric('Nodes'),
    ...inPage,
  };
}

const site = await serveWithBrowser({ args: AUTOPLAY });
try {
  const page = await site.browser.newPage({ viewport: { width: 640, height: 420 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.addInitScript(tapSpeakers);
  await page.goto(`${site.url}#/play/bot?loop&seed=7`);
  await page.waitForFunction(() => window.playSession?.sound?.audio.state === 'running', null, {
    timeout: 120_000,
  });
  await page.evaluate(loadMixedScore);
  await page.waitForTimeout(5000);
  await page.evaluate(() => window.listenTo(window.playSession.sound.audio));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');

  const samples = [];
  for (let i = 0; i < minutes * 2; i++) {
    await page.waitForTimeout(28_000);
    await page.keyboard.press('KeyP');
    await page.waitForTimeout(2000);
    await page.keyboard.press('KeyP');
    samples.push(await sample(page, devtools));
    console.log(`${((i + 1) / 2).toFixed(1)} min`, JSON.stringify(samples.at(-1)));
  }

  // Each figure rises and falls with the room, and a run takes about half the time, so the halves' peaks are compared.
  const halves = [samples.slice(0, samples.length / 2), samples.slice(samples.length / 2)];
  const growing = ['heap', 'audioNodes', 'textures', 'elements'].filter((name) => {
    const [first, second] = halves.map((half) => Math.max(...half.map((figures) => figures[name])));
    console.log(`${name}: at most ${first} in the first half, and ${second} in the second`);
    return second > first * 1.25;
  });
  const { steps, late, lost, silences } = samples.at(-1);
  const problems = [...growing.map((name) => `${name} grew`), ...errors];
  const met = await page.evaluate(() => [...window.met]);
  console.log(`Sections, styles and moods that played: ${met.join(', ')}`);
  for (const wanted of ['midi', 'stretched', 'horror', 'keep', 'caves'])
    if (!met.includes(wanted)) problems.push(`${wanted} never played`);
  if (steps === 0 || late + lost + silences > 0)
    problems.push(`of ${steps} steps, ${late} late and ${lost} gaps; ${silences} silences`);
  console.log(problems.join('\n') || 'Nothing grew, and the sound never dropped out.');
  process.exitCode = problems.length > 0 ? 1 : 0;
} finally {
  await site.close();
}
