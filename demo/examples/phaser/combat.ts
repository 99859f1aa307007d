import type Phaser from 'phaser';
import { BRAZIERS, GATES, YARD } from './art.js';
import type { Arena } from './spawner.js';

type Sprite = Phaser.GameObjects.Image;
type Point = { x: number; y: number };

const KEYS = { left: ['LEFT', 'A'], right: ['RIGHT', 'D'], up: ['UP', 'W'], down: ['DOWN', 'S'] };
const SPEED = { hero: 170, enemy: 62, bolt: 460 };
const RANGE = 150;
const RELOAD = 0.55;

const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

function stepToward(mover: Point, goal: Point, length: number): void {
  const share = Math.min(1, length / (gap(mover, goal) || 1));
  mover.x += (goal.x - mover.x) * share;
  mover.y += (goal.y - mover.y) * share;
}

/** The fight. It knows nothing of tension, and only emits `spawn`, `slain` and `hurt` on its scene. */
export class Combat implements Arena {
  readonly hero: Sprite;
  readonly flames: Sprite[];
  readonly #scene: Phaser.Scene;
  readonly #keys: Record<string, Phaser.Input.Keyboard.Key>;
  readonly #enemies = new Map<Sprite, { health: number }>();
  readonly #bolts = new Map<Sprite, Sprite>();
  #reload = 0;
  #time = 0;
  #gate = 0;

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
    scene.cameras.main.centerOn(0, 0);
    scene.add.image(0, 0, 'yard').setDepth(-1000);
    this.flames = BRAZIERS.map(([x, y]) =>
      scene.add
        .image(x, y - 8, 'flame')
        .setOrigin(0.5, 0.68)
        .setDepth(y),
    );
    this.hero = scene.add.image(0, 0, 'hero');
    this.#keys = scene.input.keyboard!.addKeys(Object.values(KEYS).flat().join()) as never;
  }

  get alive(): number {
    return this.#enemies.size;
  }

  spawn(big: boolean): void {
    const [x, y] = GATES[(this.#gate = (this.#gate + 3) % GATES.length)]!;
    const enemy = this.#scene.add.image(x, y, big ? 'brute' : 'wraith').setAlpha(0);
    this.#scene.tweens.add({ targets: enemy, alpha: 1, duration: 500 });
    this.#enemies.set(enemy, { health: big ? 5 : 2 });
    this.#scene.events.emit('spawn', enemy);
  }

  update(seconds: number): void {
    this.#time += seconds;
    this.flames.forEach((flame, i) => flame.setScale(1, 1 + 0.08 * Math.sin(this.#time * 7 + i * 2)));
    this.#steer(seconds);
    this.#shoot(seconds);
    for (const enemy of this.#enemies.keys()) {
      stepToward(enemy, this.hero, SPEED.enemy * seconds);
      enemy.setDepth(enemy.y).setFlipX(enemy.x > this.hero.x);
      enemy.setRotation(0.09 * Math.sin(this.#time * 4 + enemy.x / 30));
      if (gap(enemy, this.hero) < 24) this.#remove(enemy, 'hurt');
    }
  }

  #steer(seconds: number): void {
    const hero = this.hero;
    const held = (names: string[]): number => Number(names.some((name) => this.#keys[name]!.isDown));
    const { activePointer: pointer } = this.#scene.input;
    const goal = pointer.isDown
      ? this.#scene.cameras.main.getWorldPoint(pointer.x, pointer.y)
      : {
          x: hero.x + 99 * (held(KEYS.right) - held(KEYS.left)),
          y: hero.y + 99 * (held(KEYS.down) - held(KEYS.up)),
        };
    if (goal.x !== hero.x) hero.setFlipX(goal.x < hero.x);
    stepToward(hero, goal, SPEED.hero * seconds);
    stepToward(hero, { x: 0, y: 0 }, Math.max(0, Math.hypot(hero.x, hero.y) - YARD + 24));
    hero.setDepth(hero.y);
  }

  #shoot(seconds: number): void {
    const hero = this.hero;
    const [nearest] = [...this.#enemies.keys()].sort((a, b) => gap(a, hero) - gap(b, hero));
    this.#reload -= seconds;
    if (nearest && gap(nearest, hero) < RANGE && this.#reload <= 0) {
      this.#reload = RELOAD;
      this.#bolts.set(this.#scene.add.image(hero.x, hero.y - 14, 'spark').setDepth(999), nearest);
    }
    for (const [bolt, enemy] of this.#bolts) {
      stepToward(bolt, enemy, SPEED.bolt * seconds);
      if (gap(bolt, enemy) > 8) continue;
      this.#bolts.delete(bolt);
      bolt.destroy();
      stepToward(enemy, hero, -10);
      const state = this.#enemies.get(enemy);
      if (state && --state.health === 0) this.#remove(enemy, 'slain');
    }
  }

  #remove(enemy: Sprite, event: 'slain' | 'hurt'): void {
    const { tweens, add, events } = this.#scene;
    for (let angle = 0; angle < 6; angle += 0.9) {
      const ember = add.image(enemy.x, enemy.y, 'spark').setScale(0.6).setDepth(999);
      const to = { x: enemy.x + 38 * Math.cos(angle), y: enemy.y + 30 * Math.sin(angle) - 10, scale: 0 };
      tweens.add({
        targets: ember,
        ...to,
        duration: 550,
        ease: 'Quad.out',
        onComplete: () => ember.destroy(),
      });
    }
    this.#enemies.delete(enemy);
    enemy.destroy();
    events.emit(event);
  }
}
