// Follows docs/tutorial.md as a reader would: makes its project from the page's own code blocks and the packed
// package, type-checks it, and plays the game in Chromium, from the dev server and from the production build.
// Run `npm run build` first.
import assert from 'node:assert/strict';
import { chromium } from 'playwright';
import { launchOptions } from '../browser.mjs';
import { TutorialGame } from '../tutorial/game.mjs';
import { TutorialProject } from '../tutorial/project.mjs';

async function checkMusicAndLight(game) {
  await game.until('the room is warm', async () => (await game.look()).warmth > 30);
  await game.click();
  await game.until('the music plays', async () => (await game.listen(0.3)).loudness > 0.002);
  assert.equal(await game.read('Math.round(bus.tempo())'), 60);
}

async function checkGhosts(game) {
  await game.collect(1);
  await game.until('a ghost raises the tension', () => game.read('bus.frame.value > 0.1'));
}

async function checkCave(game) {
  assert.equal(await game.read('audio.style'), 'dungeon');
  await game.collect(5);
  await game.until('the cave has its own music', () => game.read("audio.style === 'horror'"));
  // Level 2 leaves a picture as it is, so there only the mood can turn it blue.
  await game.read('bus.override(2)');
  await game.until('the level is 2', () => game.read('Math.abs(bus.frame.value - 0.3) < 0.01'));
  await game.until('the cave is blue', async () => {
    // Gems lie at random, so the lantern may be near one of these places, but not near both.
    const walls = [await game.look({ x: 400, y: 20 }), await game.look({ x: 400, y: 430 })];
    return walls.some(({ warmth }) => warmth < -15);
  });
  await game.read('bus.override(null)');
}

async function checkBossWaits(game) {
  await game.collect(10);
  await game.pause();
  const [time, landBar] = await game.read('[bus.frame.time, bus.anticipation.landBar]');
  await game.until('the build-up would have ended', () => game.read(`bus.bar() > ${landBar + 0.25}`));
  assert.deepEqual(await game.read('[bus.frame.time, bus.frame.room.type]'), [time, 'COMBAT']);
  await game.resume();
}

async function checkBoss(game) {
  await game.page.getByText('The Ghost King').waitFor();
  await game.until('the boss is at level 5', () => game.read('bus.frame.level === 5 && bus.tempo() > 159'));
  await game.walkTo({ x: 250, y: 225 });
  await game.until('the lantern shines in the dark', async () => {
    const [near, far] = [await game.look({ x: 250, y: 260 }), await game.look({ x: 520, y: 20 })];
    return near.brightness > 80 && near.brightness > far.brightness * 2.5;
  });
}

async function checkMuffling(game) {
  const open = await game.listen(2);
  await game.pause();
  await game.until('the music is muffled, and not stopped', async () => {
    const muffled = await game.listen(2);
    return muffled.loudness > open.loudness / 10 && muffled.treble < open.treble / 10;
  });
  await game.resume();
}

async function checkVictory(game) {
  await game.collect(15);
  await game.page.getByText('You win!').waitFor();
  await game.until('the music calms down', () => game.read('bus.frame.level === 1'));
}

const WHOLE_GAME = [
  checkMusicAndLight,
  checkGhosts,
  checkCave,
  checkBossWaits,
  checkBoss,
  checkMuffling,
  checkVictory,
];

const browser = await chromium.launch(launchOptions());
const project = new TutorialProject();
try {
  project.install();
  project.write();
  project.typeCheck();
  project.run('npx vite build --logLevel error');
  for (const [command, checks] of [
    ['dev', WHOLE_GAME],
    ['preview', [checkMusicAndLight]],
  ]) {
    const game = await TutorialGame.open(browser, await project.serve(command));
    for (const check of checks) await check(game);
    assert.deepEqual(await game.close(), [], 'The page reported errors.');
  }
  console.log("The tutorial's game builds and plays: music, light, a cave, a muffled pause and a boss.");
} finally {
  await browser.close();
  await project.remove();
}
