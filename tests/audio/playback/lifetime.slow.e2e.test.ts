import { expect, it } from 'vitest';
import { open, patiently, servePage } from '../support/site.js';

// What the page puts on its window.
declare const audio, contexts, gc, renderAudio, startToneTransport, TensionAudio, TensionBus;

servePage();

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

it.each(['playing', 'stopped'])(
  'leaves no context of its own in memory that was disposed of while %s',
  async (state) => {
    const { page, sounds } = await open();
    await page.keyboard.press('a');
    await sounds();
    await page.evaluate(async (stops) => {
      audio.dispose();
      window['made'] = [];
      for (let i = 0; i < 6; i++) {
        const bus = new TensionBus();
        const each = new TensionAudio(bus);
        await each.start();
        if (stops) each.stop();
        while (stops && each.context.state === 'running') await new Promise((done) => setTimeout(done, 50));
        window['made'].push(new WeakRef(each.context));
        bus.dispose();
      }
      contexts.length = 0;
    }, state === 'stopped');
    const alive = () => page.evaluate(() => (gc(), window['made'].filter((ref) => ref.deref()).length));
    await expect.poll(alive, { timeout: 30_000, interval: 500 }).toBeLessThanOrEqual(2);
  },
);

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
  // The browser frees nodes some time after their last sound.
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
    const taken: { nodes: number; heap: number }[] = [];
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
      taken.push({ nodes: nodes.length, heap: performance['memory'].usedJSHeapSize });
    };
    await renderAudio({ duration: 241, onUpdate }, { sampleRate: 8000, onProgress });
    return taken;
  });
  expect(samples.at(-1).nodes).toBeLessThan(samples[0].nodes + 10);
  expect(samples.at(-1).heap - samples[1].heap).toBeLessThan(1_000_000);
  expect(errors).toEqual([]);
});
