import type PhaserTypes from 'phaser';
import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { attachPhaser, connectPhaser } from 'tension-engine/phaser';
import { byId, explain, StatusPanel, setText } from '../common/status-panel.js';
import { paintTextures } from './art.js';
import { Combat } from './combat.js';
import { Spawner } from './spawner.js';

const PLAIN_CANVAS =
  'WebGL is turned off or missing, so Phaser draws on a plain canvas and the lighting is a simpler one made of CSS layers.';

const version = new URLSearchParams(location.search).get('v') === '3' ? 3 : 4;
const Phaser: typeof PhaserTypes = await (version === 3
  ? import('phaser3/dist/phaser.esm.js')
  : import('phaser'));

const bus = new TensionBus();
const panel = new StatusPanel(bus);

class Courtyard extends Phaser.Scene {
  #combat!: Combat;
  #spawner!: Spawner;

  create(): void {
    paintTextures(this.textures);
    // The lighting ends with the scene, so each start attaches it anew.
    const lighting = attachPhaser(bus, this);

    bus.reset();
    this.#combat = new Combat(this);
    const { hero, flames } = this.#combat;
    lighting.addLight(hero, { radius: 0.34, color: '#ffedc8' });
    for (const flame of flames) lighting.addLight(flame, { radius: 0.24, color: '#ffb060', flicker: 0.5 });
    lighting.focus(hero);
    this.#spawner = tension.own(this, new Spawner(bus, this.#combat));
    this.events.on('spawn', () => bus.impulse('spawns', 0.04));
    this.events.on('slain', () => bus.impulse('spawns', -0.025));
    this.events.on('hurt', () => {
      bus.impulse('wounds', 0.06);
      bus.cue('hit');
    });
    byId('skip').onclick = () => this.#spawner.skipWave();
    byId('restart').onclick = () => this.scene.restart();
    // Phaser keeps a scene's own listeners through a restart.
    tension.own(this, () => this.events.off('spawn').off('slain').off('hurt'));
  }

  override update(_time: number, milliseconds: number): void {
    const seconds = Math.min(milliseconds / 1000, 0.25);
    // A key that is let go after the focus has left is never reported to the game, and would stay down.
    if (document.activeElement !== stage) this.input.keyboard!.resetKeys();
    this.#combat.update(seconds);
    this.#spawner.update(seconds);

    const { wave, encounter, target, advice, spawned, done } = this.#spawner;
    setText('wave', `${wave + 1}, ${encounter.type}`);
    setText('stress', `${bus.frame.stress.toFixed(2)} of ${target.toFixed(2)}`);
    setText('advice', advice);
    setText('spawned', String(spawned));
    if (done) this.scene.restart();
  }
}

const stage = byId('stage');
const game = new Phaser.Game({
  type: Phaser.AUTO,
  parent: stage,
  width: stage.clientWidth > stage.clientHeight * 1.2 ? 960 : 540,
  height: 540,
  scale: { expandParent: false },
  banner: false,
  // Real deltas, so that the run keeps its pace on a slow machine.
  fps: { smoothStep: false },
  // The page stays usable by keyboard: the game hears keys only while its picture has the focus.
  input: { keyboard: { target: stage }, mouse: { preventDefaultWheel: false } },
  scene: Courtyard,
  callbacks: {
    postBoot({ renderer }) {
      if (renderer.type !== Phaser.WEBGL) explain(PLAIN_CANVAS);
    },
  },
});
const tension = connectPhaser(bus, game, { audio: TensionAudio });
panel.control({ lighting: tension, audio: tension.audio });

stage.addEventListener('pointerdown', () => stage.focus());
// A button that is clicked in mid-fight hands the keyboard back.
for (const id of ['skip', 'restart'])
  byId(id).addEventListener('click', ({ detail }) => detail > 0 && stage.focus({ preventScroll: true }));
byId(`v${version}`).ariaCurrent = 'page';
byId(`v${version}`).classList.add('primary');
setText('version', `Phaser ${Phaser.VERSION}`);
// For looking around from the console.
Object.assign(window, { game, bus });
