// Makes the pictures in docs/images from the real workbench: node scripts/pictures.mjs
import { mkdirSync, writeFileSync } from 'node:fs';
import { root } from './entries.mjs';
import { serveWithBrowser } from './serve.mjs';

const MOST_BYTES = 250_000;
const PANEL = { width: 312, height: 390 };
const LOOKS = ['Warm and bright', 'Neutral', 'Dark and cold', 'Red tint', 'Darkness and flashes'];

const SHEET = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="./styles/index.css">
<style>
  main { display: flex; gap: 6px; width: 1600px; padding: 8px 8px 16px; }
  canvas { display: block; border-radius: 10px; outline: 1px solid #ffffff1f; outline-offset: -1px; }
  figcaption { display: grid; grid-template-columns: auto 1fr auto; align-items: baseline; gap: 0 12px; padding: 14px 14px 0 10px; }
  b { grid-row: span 2; align-self: center; color: var(--accent); font: 400 52px/1 var(--font-display); }
  .display { text-transform: capitalize; }
  .number, .muted { font-size: 17px; }
  .number { color: var(--accent); }
  .muted { grid-column: span 2; }
</style><main></main>`;

/** Runs in the page. Each look gets a bus of its own, because a first frame is the only one that the limiter does not ease. */
async function drawLooks({ core, looks, size }) {
  const { LEVEL_NAMES, TensionBus } = await import(core);
  const { Picture } = await import('/preview/picture.ts');
  for (const [index, look] of looks.entries()) {
    const bus = new TensionBus({ profile: { glide: { rise: 0 } } });
    bus.setTension(index + 1);
    const { bpm } = bus.update(0.1);
    const picture = await Picture.create();
    picture.light(bus, { flashes: false, motion: true });
    for (let step = 0; step < 12; step++) picture.draw(0.1, size, 0);

    const figure = document.createElement('figure');
    figure.dataset.level = index + 1;
    figure.innerHTML = `<canvas width="${size.width}" height="${size.height}"></canvas><figcaption><b>${index + 1}</b>
      <span class="display">${LEVEL_NAMES[index]}</span><span class="number">${Math.round(bpm)} BPM</span><span class="muted">${look}</span></figcaption>`;
    figure.firstChild.getContext('2d').drawImage(picture.canvas, 0, 0, size.width, size.height);
    document.querySelector('main').append(figure);
    picture.dispose();
  }
  await document.fonts.ready;
}

/** Saves the best JPEG that fits the limit. */
async function save(name, target) {
  for (let quality = 92; quality >= 50; quality -= 6) {
    const bytes = await target.screenshot({ type: 'jpeg', quality });
    if (bytes.length > MOST_BYTES) continue;
    writeFileSync(`${root}docs/images/${name}`, bytes);
    console.log(`docs/images/${name}: ${Math.round(bytes.length / 1000)} KB`);
    return;
  }
  throw new Error(`${name} does not fit in ${MOST_BYTES} bytes.`);
}

async function fiveLooks({ browser, url }) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 600 } });
  await page.route(`${url}looks`, (route) => route.fulfill({ contentType: 'text/html', body: SHEET }));
  await page.goto(`${url}looks`);
  await page.evaluate(drawLooks, { core: `/@fs${root}src/core/index.ts`, looks: LOOKS, size: PANEL });
  await save('five-looks.jpg', page.locator('main'));
  await page.close();
}

async function workbench({ browser, url }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await page.getByRole('button', { name: 'Continue without flashes' }).click();
  await page.locator('canvas').waitFor();
  // A short journey, so that the graph has a story to tell.
  for (const level of ['Normal', 'Tense', 'Extreme', 'Normal', 'Crisis']) {
    await page.getByRole('group', { name: 'Level' }).getByRole('button', { name: level }).click();
    await page.waitForTimeout(4500);
  }
  await page.mouse.move(0, 0);
  await save('workbench.jpg', page);
  await page.close();
}

mkdirSync(`${root}docs/images`, { recursive: true });
const served = await serveWithBrowser();
try {
  await fiveLooks(served);
  await workbench(served);
} finally {
  await served.close();
}
