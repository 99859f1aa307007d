import Phaser from 'phaser';
import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { attachPhaser, connectPhaser } from 'tension-engine/phaser';
import { driveProperty } from 'tension-engine/visual';
import { byId, StatusPanel } from '../common/status-panel.js';
import { paintTextures, placesOf, TILE } from './art.js';

export const bus = new TensionBus();
const panel = new StatusPanel(bus);
const danger = byId<HTMLInputElement>('danger');

class Crypt extends Phaser.Scene {
  #hero!: Phaser.GameObjects.Container;
  #lantern!: Phaser.GameObjects.Light;
  #walked = 0;

  create(): void {
    paintTextures(this.textures);
    this.cameras.main.setZoom(3).centerOn(10 * TILE, 5.5 * TILE);
    this.lights.enable().setAmbientColor(0x484858);
    this.add.image(0, 0, 'rooms').setOrigin(0).setLighting(true);

    const lighting = attachPhaser(bus, this);
    tension.bind(this, 'danger', () => danger.valueAsNumber, { max: 100 });

    // The game's own lights follow the bus: the torches gutter, and the lantern draws in.
    for (const { x, y } of placesOf('T')) {
      this.add.image(x, y, 'torch');
      const torch = this.lights.addLight(x, y + 8, 1, 0xffa050, 1.7, 20);
      // oxfmt-ignore
      tension.own(this, driveProperty(bus, torch, 'radius', [[0, 90], [1, 60]]));
      lighting.addLight(torch, { radius: 0.2, color: '#ffb060', flicker: 0.6 });
    }
    this.#lantern = this.lights.addLight(0, 0, 1, 0xffe0b0, 1, 20);
    // oxfmt-ignore
    tension.own(this, driveProperty(bus, this.#lantern, 'radius', [[0, 70], [1, 45]]));
    lighting.addLight(this.#lantern, { radius: 0.25 });

    for (const { x, y } of placesOf('s')) this.#addFigure('skeleton', x, y, 0xe04838);
    this.#hero = this.#addFigure('hero', 0, 0, 0x58d068);
    lighting.unlit((object) => object.name === 'health');
  }

  override update(_time: number, milliseconds: number): void {
    danger.style.setProperty('--fill', String(danger.valueAsNumber / 100));
    if (panel.motion) this.#walked += milliseconds / 1000;
    const x = TILE * (9.5 + 6 * Math.sin(this.#walked / 5));
    this.#hero.setPosition(x, 5 * TILE);
    this.#lantern.setPosition(x + 4, 5 * TILE);
  }

  #addFigure(texture: string, x: number, y: number, color: number): Phaser.GameObjects.Container {
    const body = this.add.image(0, 0, texture).setLighting(true);
    const health = this.add.rectangle(0, -8, 10, 1, color).setName('health');
    return this.add.container(x, y, [body, health]);
  }
}

const game = new Phaser.Game({
  type: Phaser.WEBGL,
  parent: byId('stage'),
  width: 960,
  height: 540,
  pixelArt: true,
  scale: { expandParent: false },
  banner: false,
  fps: { smoothStep: false },
  input: { keyboard: false, mouse: false, touch: false },
  scene: Crypt,
});
const tension = connectPhaser(bus, game, { audio: TensionAudio });
panel.control({ lighting: tension, audio: tension.audio });
