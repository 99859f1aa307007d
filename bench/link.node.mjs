// From a pointer move on a curve in the workbench to the first frame of a separate Vite game that has the change.
import { chromium } from 'playwright';
import { launchOptions } from '../scripts/browser.mjs';
import { startInstalledGame } from '../scripts/installed-game.mjs';
import { median } from '../scripts/median.mjs';

const MOVES = 40;

async function measure(workbench, game) {
  const handle = workbench.getByRole('slider', { name: 'Tempo, point 2', exact: true });
  await handle.hover();
  const { x, y, width, height } = await handle.boundingBox();
  const moveTo = (step) => workbench.mouse.move(x + width / 2, y + height / 2 + (step % 2 ? 0 : 12));
  await workbench.mouse.down();
  await moveTo(0);
  await workbench.waitForTimeout(500);
  const times = [];
  for (let step = 1; step <= MOVES; step++) {
    await game.evaluate(() => {
      const tempo = () => bus.profile.bpm[1][1];
      const before = tempo();
      globalThis.changed = new Promise((resolve) => {
        const stop = bus.on('frame', () => tempo() !== before && (stop(), resolve(Date.now())));
      });
    });
    await moveTo(step);
    times.push((await game.evaluate(() => changed)) - (await workbench.evaluate(() => movedAt)));
  }
  await workbench.mouse.up();
  return times.sort((a, b) => a - b);
}

export default async function linkBenchmark() {
  const project = await startInstalledGame();
  const browser = await chromium.launch(launchOptions());
  try {
    const { url } = await project.tune('--port', '0');
    const game = await browser.newPage({ viewport: { width: 200, height: 100 } });
    await game.goto(project.pageFor(url));
    const workbench = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await workbench.addInitScript(() => {
      localStorage['tension-engine:settings'] = '{"version":1,"flashes":false,"motion":false,"sound":false}';
      // From the event's own time, so that its wait for a busy page counts.
      addEventListener(
        'pointermove',
        ({ timeStamp }) => (globalThis.movedAt = Date.now() - (performance.now() - timeStamp)),
        true,
      );
    });
    await workbench.goto(`${url}#/tune/music`);
    await workbench.locator('[data-readout="game-value"]').waitFor();

    const rows = async (name, atMost) => {
      const times = await measure(workbench, game);
      return [
        { name: `${name}, median`, value: median(times), unit: 'ms', atMost },
        { name: `${name}, 95th percentile`, value: times[Math.ceil(MOVES * 0.95) - 1], unit: 'ms', atMost },
      ];
    };
    const asItOpens = await rows('drag to game frame', 100);
    // Without a GPU, this measures the drawing of the workbench's own picture more than the link.
    await workbench.getByRole('switch', { name: 'Preview' }).check();
    await workbench.locator('.stage canvas').waitFor();
    return [...asItOpens, ...(await rows('the same with Preview on'))];
  } finally {
    await browser.close();
    await project.close();
  }
}
