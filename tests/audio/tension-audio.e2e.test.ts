import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { root } from '../../scripts/entries.mjs';
import { serveWithBrowser } from '../../scripts/serve.mjs';

// What the page puts on its window.
declare const audio, bus, contexts, gc, startToneTransport, renderAudio, TensionAudio, TensionBus;

const patiently = { timeout: 60_000 };
let site;

function addPolicy(request, response, next): void {
  if (request.url.endsWith('?strict'))
    response.setHeader('content-security-policy', "default-src 'self'; img-src data:");
  next();
}

beforeAll(async () => {
  site = await serveWithBrowser({
    root: `${root}tests/audio/support/page`,
    cacheDir: `${root}node_modules/.vite-audio-page`,
    plugins: [{ name: 'policy', configureServer: (server) => void server.middlewares.use(addPolicy) }],
    args: [
      '--autoplay-policy=document-user-activation-required',
      '--js-flags=--expose-gc',
      '--enable-precise-memory-info',
    ],
  });
});
afterAll(() => site?.close());

async function open(query = '') {
  const page = await site.browser.newPage({ hasTouch: true });
  onTestFinished(() => page.close());
  const states: string[] = [];
  const errors: string[] = [];
  page.on('console', (message) => {
    if (message.text().startsWith('state ')) states.push(message.text().slice(6));
    else if (message.type() === 'error') errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(site.url + query, { waitUntil: 'commit' });
  await expect.poll(() => states.length, patiently).toBeGreaterThan(2);
  expect(new Set(states)).toEqual(new Set(['locked']));
  const sounds = async () => {
    await expect.poll(() => states.at(-1), patiently).toBe('running');
    await expect.poll(() => page.evaluate(() => audio.meters().pad), patiently).toBeGreaterThan(0.001);
  };
  return { page, errors, sounds };
}

it.each([
  ['click', (page) => page.mouse.click(20, 15)],
  ['tap', (page) => page.touchscreen.tap(20, 15)],
])('is locked until the first %s, and then plays', async (_, gesture) => {
  const { page, errors, sounds } = await open();
  await gesture(page);
  await sounds();
  expect(errors).toEqual([]);
});

it('unlocks by a key and keeps playing under a policy that refuses worklets and workers', async () => {
  const { page, errors, sounds } = await open('?strict');
  await page.keyboard.press('a');
  await sounds();
  const beat = await page.evaluate(() => bus.beat());
  await expect.poll(() => page.evaluate(() => bus.beat()), patiently).toBeGreaterThan(beat + 0.75);
  expect(errors.some((error) => error.includes('blob:'))).toBe(true);
  expect(errors.filter((error) => !error.includes('Content Security Policy'))).toEqual([]);
});

it.each([
  ['stop', false],
  ['dispose', false],
  ['dispose', true],
])('leaves no context running after %s, unless the page uses Tone (%s)', async (call, usesTone) => {
  const { page, errors, sounds } = await open(usesTone ? '?tone' : '');
  await page.keyboard.press('a');
  await sounds();
  const running = () => page.evaluate(() => contexts.filter(({ state }) => state === 'running').length);
  await page.evaluate((name) => audio[name](), call);
  await expect.poll(() => page.evaluate(() => audio.context.state), patiently).not.toBe('running');
  expect([await page.evaluate(() => contexts.length), await running()]).toEqual([2, +usesTone]);
  expect(errors).toEqual([]);
});

it('suspends the context that a late import of Tone opens, until the page starts Tone itself', async () => {
  const { page, errors } = await open('?late');
  await page.keyboard.press('a');
  await page.evaluate(() => audio.prepare('dungeon'));
  await page.evaluate(() => audio.dispose());
  const states = () => page.evaluate(() => contexts.map(({ state }) => state));
  await expect.poll(states, patiently).toEqual(['closed', 'suspended']);
  await page.evaluate(() => startToneTransport());
  expect([await states(), errors]).toEqual([['closed', 'running'], []]);
});

it('keeps nodes and memory flat over 100 create-and-dispose cycles, and over a long run', async () => {
  const { page, errors, sounds } = await open();
  await page.keyboard.press('a');
  await sounds();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const measure = async () => {
    await devtools.send('HeapProfiler.collectGarbage');
    const { metrics } = await devtools.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
  const cycle = (count: number) =>
    page.evaluate(async (cycles) => {
      const context = (window['host'] ??= new AudioContext());
      const shared = (window['shared'] ??= new TensionBus());
      audio.dispose();
      shared.setTension(5);
      shared.update(2);
      for (let i = 0; i < cycles; i++) {
        const each = new TensionAudio(shared, { context });
        await each.start();
        shared.cue('hit');
        each.meters();
        each.dispose();
      }
      const end = context.currentTime + 1;
      while (context.currentTime < end) await new Promise((resolve) => setTimeout(resolve, 50));
    }, count);
  await cycle(5);
  const before = await measure();
  await cycle(100);
  // One instance has over 50 nodes. The browser frees them, and their `ended` listeners, as their last sounds end.
  await expect
    .poll(async () => (await measure()).AudioHandlers, patiently)
    .toBeLessThan(before.AudioHandlers + 20);
  await expect
    .poll(async () => (await measure()).JSEventListeners, patiently)
    .toBeLessThanOrEqual(before.JSEventListeners);
  const after = await measure();
  expect(after.JSHeapUsedSize - before.JSHeapUsedSize).toBeLessThan(500_000);

  const samples = await page.evaluate(async () => {
    let nodes: WeakRef<AudioNode>[] = [];
    for (const name of ['createGain', 'createBufferSource']) {
      const create = BaseAudioContext.prototype[name];
      BaseAudioContext.prototype[name] = function () {
        const node = create.call(this);
        nodes.push(new WeakRef(node));
        return node;
      };
    }
    // Notes are cached up to a limit, so their samples are counted apart from the rest of the heap.
    let arrays: WeakRef<Float32Array>[] = [];
    const seen = new WeakSet();
    const getChannelData = AudioBuffer.prototype['getChannelData' as string];
    AudioBuffer.prototype.getChannelData = function (channel) {
      const data = getChannelData.call(this, channel);
      if (!seen.has(data)) arrays.push(new WeakRef(data));
      seen.add(data);
      return data;
    };
    const taken: { nodes: number; heap: number; cached: number }[] = [];
    let chunks = 0;
    const onUpdate = (each, time) => {
      each.setBaseline(time % 10 < 5 ? 5 : 3);
      if (Math.round(time * 60) % 600 === 0) each.anticipate(5, 'BOSS');
    };
    const onProgress = () => {
      if (++chunks % 120) return;
      gc();
      nodes = nodes.filter((node) => node.deref());
      // The second collection waits for the first to finish freeing samples.
      gc();
      arrays = arrays.filter((array) => array.deref());
      const cached = arrays.reduce((bytes, array) => bytes + array.deref()!.byteLength, 0);
      taken.push({ nodes: nodes.length, cached, heap: performance['memory'].usedJSHeapSize - cached });
    };
    await renderAudio({ duration: 241, onUpdate }, { sampleRate: 8000, onProgress });
    return taken;
  });
  // A minute makes thousands of nodes.
  expect(samples.at(-1).nodes).toBeLessThan(samples[0].nodes + 200);
  expect(samples.at(-1).heap - samples[1].heap).toBeLessThan(1_000_000);
  expect(samples.at(-1).cached).toBeLessThan(samples[0].cached * 1.3);
  expect(errors).toEqual([]);
});
