// Runs sound in real time, in a page of its own for each rival, and reads what it costs from Linux's /proc.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { AUTOPLAY, launchOptions } from '../../scripts/browser.mjs';
import { alias, root } from '../../scripts/entries.mjs';
import { median } from '../../scripts/median.mjs';
import { worklets } from '../../scripts/worklets.mjs';

/**
 * The busiest of these is the one that renders. With a worklet, the device's thread only hands over to the worklet's,
 * and that shows in the whole renderer's cost.
 */
const AUDIO_THREAD = /^(AudioOutputDevi|Realtime AudioW|AudioWorklet|Semi-Realtime)/;

/** Milliseconds of CPU that a process's threads have used so far, by thread name. */
function threadTimes(pid) {
  const times = {};
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    try {
      const read = (file) => readFileSync(`/proc/${pid}/task/${thread}/${file}`, 'utf8');
      const name = read('comm').trim();
      times[name] = (times[name] ?? 0) + parseInt(read('schedstat')) / 1e6;
    } catch {
      // The thread has just ended.
    }
  }
  return times;
}

/** A production build, since a development server's hundreds of requests would be timed too. */
export async function servePages(modules) {
  mkdirSync(`${root}.scratch`, { recursive: true });
  const folder = mkdtempSync(`${root}.scratch/live-bench-`);
  const pages = modules.map((module, i) => {
    const script = `import * as bench from ${JSON.stringify(join(root, module))}; globalThis.bench = bench;`;
    writeFileSync(
      join(folder, `${i}.html`),
      `<link rel="icon" href="data:,"><script type="module">${script}</script>`,
    );
    return join(folder, `${i}.html`);
  });
  const config = {
    root: folder,
    configFile: false,
    logLevel: 'error',
    publicDir: `${root}demo/public`,
    plugins: [worklets()],
    resolve: { alias },
    build: { minify: false, rolldownOptions: { input: pages } },
    preview: { host: '127.0.0.1', port: 0 },
  };
  await build(config);
  const server = await preview(config);
  return {
    urlOf: (module) => `${server.resolvedUrls.local[0]}${modules.indexOf(module)}.html`,
    close: () => server.close().then(() => rmSync(folder, { recursive: true })),
  };
}

/**
 * `modules` are paths from the project's root. Each exports functions for `call`. One that is used as a rival starts its
 * sound and then calls `play` from ./game.ts.
 */
export async function openBench(modules) {
  const server = await servePages(modules);
  const browser = await chromium.launch(launchOptions([...AUTOPLAY, '--js-flags=--expose-gc']));
  const session = await browser.newBrowserCDPSession();

  /** A new page, in a process of its own. */
  async function open(module) {
    const page = await browser.newPage();
    // A rival that has failed would look cheap.
    page.on('pageerror', (error) => {
      console.error(error);
      process.exitCode = 1;
    });
    await page.goto(server.urlOf(module));
    return {
      page,
      call: (name, ...values) =>
        page.evaluate(([key, list]) => globalThis.bench[key](...list), [name, values]),
      close: () => page.close(),
    };
  }

  async function soundingProcesses() {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const renderers = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
    return renderers.filter((pid) => Object.keys(threadTimes(pid)).some((name) => AUDIO_THREAD.test(name)));
  }

  async function measure({ page, pid }, seconds) {
    await page.evaluate(() => globalThis.game.resume());
    await sleep(500);
    const [before, start] = [threadTimes(pid), performance.now()];
    await sleep(seconds * 1000);
    const [after, elapsed] = [threadTimes(pid), performance.now() - start];
    await page.evaluate(() => globalThis.game.suspend());
    const share = (names) =>
      (100 * names.reduce((sum, name) => sum + after[name] - (before[name] ?? 0), 0)) / elapsed;
    const names = Object.keys(after);
    const threads = Object.fromEntries(names.map((name) => [name, share([name])]));
    return {
      audio: Math.max(...names.filter((name) => AUDIO_THREAD.test(name)).map((name) => threads[name])),
      renderer: share(names),
      threads,
    };
  }

  return {
    open,

    /**
     * Takes `{ name: [module, function, ...arguments] }`, which must include `silence`. The rivals take turns, since a
     * shared machine's speed drifts. Returns each round's costs by name, in % of a core, less that round's silence.
     */
    async compare(rivals, { rounds = 3, seconds = 3, warmUp = 3 } = {}) {
      const running = [];
      for (const [name, [module, ...call]] of Object.entries(rivals)) {
        const tab = await open(module);
        await tab.call(...call);
        const pid = (await soundingProcesses()).find((id) => !running.some((other) => other.pid === id));
        running.push({ ...tab, name, pid });
      }
      await sleep(warmUp * 1000);
      for (const { page } of running) await page.evaluate(() => globalThis.game.suspend());
      const results = [];
      for (let round = 0; round < rounds; round++) {
        const costs = {};
        for (const rival of running) costs[rival.name] = await measure(rival, seconds);
        const { audio, renderer } = costs.silence;
        for (const cost of Object.values(costs))
          Object.assign(cost, { audio: cost.audio - audio, renderer: cost.renderer - renderer });
        results.push(costs);
      }
      for (const rival of running) await rival.close();
      return results;
    },

    /** Megabytes of buffers on all of a page's threads, and of its main script heap, after collecting garbage. */
    async memory({ page }) {
      await page.evaluate(() => globalThis.gc());
      const inspector = await page.context().newCDPSession(page);
      const heap = (await inspector.send('Runtime.getHeapUsage')).usedSize / 1e6;
      await inspector.detach();
      const events = [];
      const collect = ({ value }) => events.push(...value);
      session.on('Tracing.dataCollected', collect);
      const traceConfig = {
        includedCategories: ['disabled-by-default-memory-infra'],
        excludedCategories: ['*'],
        memoryDumpConfig: { triggers: [] },
      };
      await session.send('Tracing.start', { traceConfig });
      await session.send('Tracing.requestMemoryDump', { deterministic: true, levelOfDetail: 'detailed' });
      await Promise.all([
        new Promise((done) => session.once('Tracing.tracingComplete', done)),
        session.send('Tracing.end'),
      ]);
      session.off('Tracing.dataCollected', collect);
      const sizes = events.flatMap(({ args }) => {
        const buffers = args?.dumps?.allocators?.['partition_alloc/partitions/array_buffer'];
        return buffers ? parseInt(buffers.attrs.allocated_objects_size.value, 16) / 1e6 : [];
      });
      return Math.max(...sizes) + heap;
    },

    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/** The median over the rounds of what one rival costs over another, on the `audio` thread or the whole `renderer`. */
export function ratio(rounds, over, under, where) {
  return median(rounds.map((costs) => costs[over][where] / costs[under][where]));
}
