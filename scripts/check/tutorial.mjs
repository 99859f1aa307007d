// Follows docs/tutorial.md as a reader would: makes its project from the page's own code blocks and the packed
// package, type-checks it, and plays the game in Chromium, from the dev server, from the production build, and on
// a mock portal with the code of docs/shipping.md.
// Run `npm run build` first.
import assert from 'node:assert/strict';
import { chromium } from 'playwright';
import { launchOptions } from '../browser.mjs';
import { TutorialGame } from '../tutorial/game.mjs';
import { openPortal } from '../tutorial/portal.mjs';
import { TutorialProject } from '../tutorial/project.mjs';

const sounds = (game, what) => game.until(what, async () => (await game.listen(0.3)).loudness > 0.002);
const isSilent = (game, what) => game.until(what, async () => (await game.listen(1)).loudness < 1e-6);

async function checkTitle(game) {
  await game.shows('Lantern');
  await game.click();
  await game.until('the song plays', () => game.read('audio.section !== null'));
  await sounds(game, 'the song is heard');
}

async function checkMusicAndLight(game) {
  await game.play();
  await game.until('the room is warm', async () => (await game.look()).warmth > 30);
  await game.until('the built-in music plays', () =>
    game.read('!audio.section && Math.round(bus.tempo()) === 60'),
  );
  await sounds(game, 'it is heard');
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
  await game.shows('You win!');
  await game.until('the music calms down', () => game.read('bus.frame.level === 1'));
}

async function checkGameOver(game) {
  await game.play();
  await game.collect(1);
  await game.read('game.lives = 1');
  await game.shows('Game over');
  await sounds(game, 'the lament plays');
  await game.until('the music ends', async () => {
    const { pad, bass, motif } = await game.read('audio.meters()');
    return pad + bass + motif < 1e-6;
  });
}

async function checkOptionsAreKept(game) {
  await game.pause();
  await game.frame.getByLabel('Music').fill('0.5');
  await game.page.emulateMedia({ reducedMotion: 'reduce' });
  await game.page.reload();
  await game.shows('Lantern');
  await game.until('the volume is back', () => game.read('window.audio?.volumes.soundtrack === 0.25'));
  assert.equal(await game.frame.locator('#motion').isChecked(), false, 'Reduced motion was overridden.');
}

async function checkTuning(game) {
  const workbench = await browser.newPage();
  await workbench.goto(await project.tune());
  await workbench.getByRole('button', { name: 'Continue without flashes' }).click();
  await workbench.getByRole('link', { name: 'Music', exact: true }).click();
  await workbench
    .getByRole('group', { name: 'Music and look' })
    .getByRole('button', { name: 'Adventure' })
    .click();
  await game.until('the game is tuned', () => game.read("bus.profile.audio.style === 'adventure'"));
  await game.until('the file is saved', () => project.read('src/profile.json').includes('adventure'));
  assert.equal(await game.read("'cave' in bus.profile.moods"), true);
  await workbench.close();
}

async function checkTunedBuild(game) {
  await game.until('what was tuned plays', () => game.read("audio.style === 'adventure'"));
  assert.equal(project.builtScripts().includes(':8367'), false, 'The build has the live link.');
}

async function checkPortal(game) {
  await assert.rejects(game.read('void localStorage'), /SecurityError/, 'Storage was not blocked.');
  await game.read('bus.override(5)');
  await game.read('void ads.show()');
  await isSilent(game, 'the ad is silent');
  await game.page.getByLabel('Mute').check();
  await game.page.getByRole('button', { name: 'Close the ad' }).click();
  await game.until('the game goes on', () => game.read("audio.state === 'running' && !bus.paused"));
  await isSilent(game, "the portal's mute holds");
  await game.page.getByLabel('Mute').uncheck();
  await sounds(game, 'the music is back');
  await game.click();
  await game.pause();
  await game.frame.getByLabel('Music').fill('0');
  await game.resume();
  await isSilent(game, 'the Music slider reaches silence');
}

async function play(game, checks) {
  for (const check of checks) await check(game);
  assert.deepEqual(await game.close(), [], 'The page reported errors.');
}

const browser = await chromium.launch(launchOptions());
const project = new TutorialProject();
let portal;
try {
  project.install();
  project.write();
  project.typeCheck();
  await play(await TutorialGame.open(browser, await project.serve('dev')), [
    checkTitle,
    checkMusicAndLight,
    checkGhosts,
    checkCave,
    checkBossWaits,
    checkBoss,
    checkMuffling,
    checkVictory,
    checkGameOver,
    checkTuning,
  ]);
  project.addPortal();
  project.build();
  const address = await project.serve('preview', '--base=/games/lantern/');
  const start = [checkTitle, checkMusicAndLight];
  await play(await TutorialGame.open(browser, address), [...start, checkTunedBuild, checkOptionsAreKept]);
  portal = await openPortal(address);
  await play(await TutorialGame.open(portal.browser, portal.address), [...start, checkPortal]);
  console.log("The tutorial's game plays from title to game over, is tuned live, and ships to a portal.");
} finally {
  await portal?.close();
  await browser.close();
  await project.remove();
}
