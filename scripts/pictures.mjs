// Makes the manual's pictures and the examples' previews from the real pages: node scripts/pictures.mjs [NAME...]
// `tutorial` needs `npm run build` first, and `godot` needs Godot.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { root } from './entries.mjs';
import { Project } from './godot-project.mjs';
import { serveWithBrowser } from './serve.mjs';
import { TutorialGame } from './tutorial/game.mjs';
import { TutorialProject } from './tutorial/project.mjs';

const MOST_BYTES = 250_000;
const SMALL_BYTES = 60_000;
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
    picture.light(bus, { flashes: false, motion: true }, null);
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
async function save(path, target, mostBytes = MOST_BYTES) {
  for (let quality = 92; quality >= 50; quality -= 6) {
    const bytes = await target.screenshot({ type: 'jpeg', quality });
    if (bytes.length > mostBytes) continue;
    writeFileSync(root + path, bytes);
    console.log(`${path}: ${Math.round(bytes.length / 1000)} KB`);
    return;
  }
  throw new Error(`${path} does not fit in ${mostBytes} bytes.`);
}

async function fiveLooks({ browser, url }) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 600 } });
  await page.route(`${url}looks`, (route) => route.fulfill({ contentType: 'text/html', body: SHEET }));
  await page.goto(`${url}looks`);
  await page.evaluate(drawLooks, { core: `/@fs${root}src/core/index.ts`, looks: LOOKS, size: PANEL });
  await save('docs/images/five-looks.jpg', page.locator('main'));
  await page.close();
}

async function workbench({ browser, url }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(drawSeldom);
  await page.goto(url);
  await page.getByRole('button', { name: 'Continue without flashes' }).click();
  await page.locator('.stage canvas').waitFor();
  // A short journey, so that the graph has a story to tell.
  for (const level of ['Normal', 'Tense', 'Extreme', 'Normal', 'Crisis']) {
    await page.getByRole('group', { name: 'Level' }).getByRole('button', { name: level }).click();
    await page.waitForTimeout(4500);
  }
  await page.mouse.move(0, 0);
  await save('docs/images/workbench.jpg', page);
  await page.close();
}

/** Runs in the page. The bot fights its way to the last boss unseen, and the game then stands still on a full screen. */
async function reachLastBoss() {
  const { Bot } = await import('/play/sim/bot.ts');
  const { run } = window.playSession;
  const { game } = run;
  const bot = new Bot(game, 1, 1);
  const step = run.step.bind(run);
  run.step = () => window.playSession.bus.update(1 / 60);
  const isBusy = () => {
    const { hero, champion, layout, shots } = game;
    const apart = Math.abs(hero.x - champion.x);
    const orbs = shots.filter((shot) => Math.hypot(shot.x - champion.x, shot.y - champion.y) > 90);
    const inMiddle = [hero, champion].every(
      ({ x, y }) => Math.abs(x - layout.centre.x) < 260 && Math.abs(y - layout.centre.y) < 125,
    );
    return champion.phase === 2 && orbs.length > 22 && apart > 200 && inMiddle && hero.shielded < 0;
  };
  while (!(game.isLastRoom && game.champion && isBusy())) {
    // Neither may fall before the picture is taken.
    game.hero.health = Math.max(game.hero.health, 7);
    if (game.isLastRoom && game.champion) game.champion.health = Math.max(game.champion.health, 110);
    if (game.timeInRoom > 600) throw new Error('The fight never made a good picture.');
    step(bot.decide());
  }
}

/** Runs in the page. A still picture needs few frames, and software rendering pays dearly for each. */
function drawSeldom() {
  const request = requestAnimationFrame;
  const waiting = new Set();
  window.requestAnimationFrame = (callback) => {
    const timer = setTimeout(() => request((now) => waiting.delete(timer) && callback(now)), 200);
    waiting.add(timer);
    return timer;
  };
  window.cancelAnimationFrame = (timer) => waiting.delete(timer);
}

function answerNotice() {
  localStorage['tension-engine:settings'] = '{"version":1,"flashes":false,"motion":true,"sound":false}';
}

async function play({ browser, url }) {
  const page = await browser.newPage({ viewport: { width: 1320, height: 850 } });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(answerNotice);
  await page.addInitScript(drawSeldom);
  await page.goto(`${url}#/play?seed=1`);
  await page.getByRole('button', { name: 'Enter the dungeon' }).click();
  await page.addStyleTag({
    content: '.play-announcement { display: none } .play-stage { border-radius: 0 }',
  });
  await page.evaluate(reachLastBoss);
  await page.waitForTimeout(8000);
  await save('docs/images/play.jpg', page.locator('.play-stage'));
  await page.close();
}

/** What to do on each example's page to bring it to its best moment. */
const EXAMPLES = {
  phaser: (page) => page.evaluate('bus.override(5)'),
  dark: (page) => page.locator('#danger').fill('60'),
  three: (page) => page.locator('#walk').fill('60'),
  css: async (page) => {
    for (const name of ['Tap the barometer', 'Climb to the lamp'])
      await page.getByRole('button', { name }).click();
  },
  'script-tag': (page) => page.locator('#dive').fill('900'),
};

async function examples({ browser, url }) {
  for (const [name, prepare] of Object.entries(EXAMPLES)) {
    const page = await browser.newPage({ viewport: { width: 900, height: 800 } });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(answerNotice);
    await page.addInitScript(drawSeldom);
    await page.goto(`${url}examples/${name}/index.html`);
    await page.getByText(/ · /).first().waitFor();
    const size = 'width: 640px; height: 360px; min-height: 0; border-radius: 0';
    await page.addStyleTag({
      content: `#stage, #sea { ${size} } #stage { box-shadow: none } .hud { display: none }`,
    });
    await page.evaluate(() => dispatchEvent(new Event('resize')));
    await prepare(page);
    await page.waitForTimeout(7000);
    const box = await page.locator('#stage, #sea').boundingBox();
    const clip = { x: Math.round(box.x), y: Math.round(box.y), width: 640, height: 360 };
    const target = { screenshot: (options) => page.screenshot({ ...options, clip }) };
    await save(`demo/examples/${name}/preview.jpg`, target, SMALL_BYTES);
    await page.close();
  }
}

async function tutorial({ browser }) {
  const project = new TutorialProject();
  let game;
  const shoot = async (name) => {
    await game.page.waitForTimeout(2500);
    await save(`docs/images/tutorial-${name}.jpg`, game.page.locator('canvas'), SMALL_BYTES);
  };
  try {
    project.install();
    project.write();
    const address = await project.serve('dev');
    const openAfter = async (step) => {
      await game?.close();
      project.write(step);
      game = await TutorialGame.open(browser, address);
    };
    await openAfter(2);
    await shoot('plain');
    await openAfter(8);
    await shoot('warm');
    await game.collect(1);
    await game.pause();
    await shoot('paused');
    await game.resume();
    await game.collect(5);
    await game.walkTo({ x: 430, y: 250 });
    await shoot('cave');
    await game.collect(10);
    await game.walkTo({ x: 400, y: 250 });
    await game.page.getByText('The Ghost King').waitFor();
    const near =
      '[...game.ghosts].some((it) => it.scale.x > 1 && Math.hypot(it.x - hero.x, it.y - hero.y) < 200)';
    await game.until('the boss is near', () => game.read(`game.paused = ${near}`));
    await shoot('boss');
  } finally {
    await game?.close();
    await project.remove();
  }
}

async function godot() {
  const project = new Project();
  await project.import();
  await project.run('example', {}, { width: 640, height: 360, fps: 20 });
  copyFileSync(project.path('sheet.jpg'), `${root}docs/images/godot.jpg`);
  project.remove();
}

const MAKERS = { 'five-looks': fiveLooks, workbench, play, examples, tutorial, godot };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MAKERS);
const unknown = names.find((name) => !Object.hasOwn(MAKERS, name));
if (unknown)
  throw new Error(`No picture is named ${unknown}. Choose from ${Object.keys(MAKERS).join(', ')}.`);

mkdirSync(`${root}docs/images`, { recursive: true });
const served = await serveWithBrowser();
try {
  for (const name of names) await MAKERS[name](served);
} finally {
  await served.close();
}
