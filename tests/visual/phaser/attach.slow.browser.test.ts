import * as Phaser4 from 'phaser';
import * as Phaser3 from 'phaser3';
import { attachPhaser } from 'tension-engine/phaser';
import { describe, expect, it } from 'vitest';
import { composite, useFrames } from '../css/rig.js';
import { countCalls, itBehavesAsAnAdapter, itRunsTheShader, itShakes, play } from '../engines/contract.js';
import { itLimitsFlashes } from '../engines/flashes.js';
import { busAt, CHART, crop, distance, GREYS, HEIGHT, model, paint, WIDTH } from '../engines/rig.js';
import { itSparesTheShadows } from '../engines/shadows.js';
import { useClock } from '../support/clock.js';
import { FlashChecker } from '../support/wcag.js';
import { phaserRig } from './rig.js';

interface Camera3 {
  postFX: { addColorMatrix(): Phaser4.Display.ColorMatrix; clear(): void };
}

const SKY = [200, 220, 240];
const sky = (width = WIDTH, height = HEIGHT) => paint(() => SKY, width, height);

describe.each([
  [3, Phaser3 as typeof Phaser4],
  [4, Phaser4],
])('attachPhaser on Phaser %i', (version, Engine) => {
  const createRig = (config?: object) => phaserRig(Engine, config);

  it('is run against that version', () => expect(Engine.VERSION).toMatch(RegExp(`^${version}\\.`)));
  itBehavesAsAnAdapter(createRig);
  itSparesTheShadows(createRig);
  itLimitsFlashes(createRig, version);
  // Phaser 4 gives the fill with the game's background colour a draw of its own.
  itRunsTheShader(createRig, version === 3 ? 1 : 2);
  itShakes(createRig);

  it("lights the game's background colour, and leaves the camera's own as it was", async () => {
    const { scene, image, ...rig } = await createRig({ backgroundColor: '#c8dcf0' });
    useClock();
    const camera = scene.cameras.main;
    image.setVisible(false);
    const bus = busAt(5);
    rig.attach(bus);
    expect(distance(rig.render(), model(bus, sky()))).toBeLessThanOrEqual(1);
    expect(camera.backgroundColor.alpha).toBe(0);

    camera.setBackgroundColor('rgba(0, 0, 0, 0.5)');
    const half = paint(() => SKY.map((byte) => byte / 2));
    expect(distance(rig.render(), model(bus, half))).toBeLessThanOrEqual(2);
  });

  it('keeps a transparent game transparent', async () => {
    const rig = await createRig({ transparent: true });
    useClock();
    rig.image.setAlpha(0.5).setX(WIDTH / 2);
    const alphas = () => rig.render().filter((_, i) => i % 4 === 3);
    const before = alphas();
    rig.attach(busAt(4));
    expect(distance(alphas(), before)).toBeLessThanOrEqual(1);
    expect([...crop(rig.render(), [4, 4, 1, 1])]).toEqual([0, 0, 0, 0]);
  });

  it('keeps the vignette on the screen through scroll, zoom, rotation and resize', async () => {
    const { scene, game, image, ...rig } = await createRig({ backgroundColor: '#c8dcf0' });
    useClock();
    scene.cameras.main.setScroll(20, -10).setZoom(1.5).setRotation(0.3);
    game.scale.resize(128, 64);
    image.setVisible(false);
    const bus = busAt(5);
    rig.attach(bus);
    expect(distance(rig.render(), model(bus, sky(128, 64), {}, 128))).toBeLessThanOrEqual(1);
    game.scale.resize(70, 90);
    expect(distance(rig.render(), model(bus, sky(70, 90), {}, 70))).toBeLessThanOrEqual(1);
  });

  it('gives each camera of a split screen its own look, in its own viewport', async () => {
    const { scene, ...rig } = await createRig({ backgroundColor: '#c8dcf0' });
    useClock();
    rig.image.setVisible(false);
    const views = [
      { box: [2, 4, 26, 20], bus: busAt(3) },
      { box: [36, 10, 26, 24], bus: busAt(5) },
    ] as const;
    scene.cameras.main.setVisible(false);
    for (const { box, bus } of views) attachPhaser(bus, scene, { camera: scene.cameras.add(...box) });
    const frame = rig.render();
    for (const { box, bus } of views) {
      const expected = model(bus, sky(box[2], box[3]), {}, box[2]);
      expect(distance(crop(frame, [...box]), expected)).toBeLessThanOrEqual(1);
    }
    expect(distance(crop(frame, [28, 0, 8, HEIGHT]), sky(8, HEIGHT))).toBe(0);
  });

  it('lights neither a HUD scene above nor a scene below, and hides neither', async () => {
    const { scene, game, image, ...rig } = await createRig();
    useClock();
    const below = game.scene.add('below', new Engine.Scene('below'), true)!;
    const hud = game.scene.add('hud', new Engine.Scene('hud'), true)!;
    rig.step();
    game.scene.sendToBack(below);
    below.add.rectangle(0, 0, WIDTH, HEIGHT, 0xc8dcf0).setOrigin(0);
    hud.add.rectangle(WIDTH - 8, 0, 8, 8, 0xc8dcf0).setOrigin(0);
    image.setCrop(WIDTH / 2, 0, WIDTH / 2, HEIGHT);
    const bus = busAt(5);
    attachPhaser(bus, scene);
    const frame = rig.render();
    const world = [WIDTH / 2, 8, WIDTH / 2, HEIGHT - 8];
    expect(distance(crop(frame, [0, 0, 8, 8]), sky(8, 8))).toBe(0);
    expect(distance(crop(frame, [WIDTH - 8, 0, 8, 8]), sky(8, 8))).toBe(0);
    expect(distance(crop(frame, world), crop(model(bus, CHART), world))).toBeLessThanOrEqual(1);
  });

  it("works after the game's own effects, leaves them in place, and survives their being cleared", async () => {
    const rig = await createRig();
    useClock();
    const camera = rig.scene.cameras.main as Phaser4.Cameras.Scene2D.Camera & Camera3;
    const matrix =
      version === 3 ? camera.postFX.addColorMatrix() : camera.filters.external.addColorMatrix().colorMatrix;
    matrix.negative();
    rig.render();
    const negative = rig.render();
    expect(distance(negative, CHART)).toBeGreaterThan(200);
    const bus = busAt(4);
    const lighting = rig.attach(bus);
    expect(distance(rig.render(), model(bus, negative))).toBeLessThanOrEqual(1);
    lighting.dispose();
    expect(distance(rig.render(), negative)).toBe(0);

    rig.attach(bus);
    (version === 3 ? camera.postFX : camera.filters.external).clear();
    expect(distance(rig.render(), model(bus, CHART))).toBeLessThanOrEqual(1);
  });

  it('lights masks, blend modes and blurs as they were drawn, and feeds an effect added later', async () => {
    const { scene, image, ...rig } = await createRig({ backgroundColor: '#405060' });
    useClock();
    const camera = scene.cameras.main as Phaser4.Cameras.Scene2D.Camera & Camera3;
    const hole = scene.make.graphics().fillRect(6, 6, 30, 20);
    if (version === 3) image.setMask(hole.createGeometryMask());
    else image.enableFilters().filters!.external.addMask(hole);
    scene.add.rectangle(40, 20, 24, 12, 0x602010).setBlendMode(Engine.BlendModes.ADD);
    const plain = rig.render();
    expect([...crop(plain, [2, 2, 1, 1])]).toEqual([0x40, 0x50, 0x60, 255]);
    const bus = busAt(4);
    const lighting = rig.attach(bus);
    rig.render();
    const lit = rig.render();
    expect(distance(lit, model(bus, plain))).toBeLessThanOrEqual(1);

    const { filters, postFX } = camera;
    (version === 3 ? postFX.addColorMatrix() : filters.external.addColorMatrix().colorMatrix).negative();
    rig.render();
    const inverse = lit.map((byte, i) => (i % 4 === 3 ? 255 : 255 - byte));
    expect(distance(rig.render(), inverse)).toBeLessThanOrEqual(1);
    if (version === 3) return;

    // A blur asks for a margin, which makes the texture larger than the canvas.
    lighting.dispose();
    filters.external.clear().addBlur().setPaddingOverride(-6, -4, 6, 4);
    camera.setBackgroundColor('#405060');
    const inner = [14, 14, WIDTH - 28, HEIGHT - 28];
    const blurred = model(bus, rig.render());
    rig.attach(bus);
    expect(distance(crop(rig.render(), inner), crop(blurred, inner))).toBeLessThanOrEqual(2);
  });

  it('lasts through pause and sleep, ends with the scene, and compiles nothing when that starts again', async () => {
    const { scene, game, ...rig } = await createRig();
    useClock();
    const listeners = () =>
      game.renderer.listenerCount('render') + game.renderer.listenerCount('restorewebgl');
    const bus = busAt(4);
    const lit = model(bus, CHART);
    rig.attach(bus).dispose();
    const before = listeners();
    rig.attach(bus);
    for (const change of ['pause', 'resume', 'sleep', 'wake'] as const) {
      scene.scene[change]();
      const frame = rig.render();
      if (change !== 'sleep') expect(distance(frame, lit), change).toBeLessThanOrEqual(1);
    }
    const links = countCalls(rig.gl, 'linkProgram');
    for (let life = 0; life < 3; life++) {
      scene.scene.restart();
      rig.step();
      scene.add.image(0, 0, 'picture').setOrigin(0);
      expect(distance(rig.render(), CHART)).toBe(0);
      expect(listeners()).toBe(before);
      rig.attach(bus);
      expect(distance(rig.render(), lit)).toBeLessThanOrEqual(1);
    }
    expect(links()).toBe(0);

    const last = rig.attach(bus);
    game.destroy(true);
    rig.step();
    expect(() => last.dispose()).not.toThrow();
  });

  it('follows a game object through containers, scroll, zoom and rotation, until it is destroyed', async () => {
    const { scene, image, ...rig } = await createRig({ backgroundColor: '#808080' });
    const clock = useClock();
    image.setVisible(false);
    const torch = scene.add.rectangle(6, 0, 2, 2, 0xff00ff);
    scene.add.container(44, 14, [torch]).setRotation(1);
    const bus = busAt(5, { pulse: [[0, 0]], flash: { strength: [[0, 0]] } });
    const camera = scene.cameras.main;
    const lighting = rig.attach(bus);
    lighting.addLight(torch, { radius: 0.3 });
    for (const move of [
      () => camera.setScroll(-6, 8),
      () => camera.setZoom(1.3).setRotation(3),
      () => torch.setScrollFactor(0.5) && camera.setViewport(2, 2, 60, 32),
    ]) {
      move();
      const frame = play(rig, bus, clock, 0.75);
      const at = frame.findIndex((red, i) => i % 4 === 0 && red > frame[i + 1]! + 60) / 4;
      expect(frame[at * 4]).toBeGreaterThan(240);
    }
    torch.destroy();
    camera.setViewport(0, 0, WIDTH, HEIGHT);
    const unlit = model(
      bus,
      paint(() => [128, 128, 128]),
    );
    expect(distance(play(rig, bus, clock, 0.75), unlit)).toBeLessThanOrEqual(1);
  });

  it('lets blend modes reach a scene below under a faint look, and still darkens its own objects', async () => {
    const { scene, game, image, ...rig } = await createRig();
    useClock();
    const below = game.scene.add('below', new Engine.Scene('below'), true)!;
    rig.step();
    game.scene.sendToBack(below);
    below.add.rectangle(0, 0, WIDTH, HEIGHT, 0x8090a0).setOrigin(0);
    image.setCrop(WIDTH / 2, 0, WIDTH / 2, HEIGHT);
    const { MULTIPLY, ADD, SCREEN } = Engine.BlendModes;
    [MULTIPLY, ADD, SCREEN].forEach((mode, i) =>
      scene.add.rectangle(28, 4 + 8 * i, 24, 6, 0x604020).setBlendMode(mode),
    );
    const plain = rig.render();
    const faint = rig.attach(busAt(3), { intensity: 0.002 });
    expect(distance(rig.render(), plain)).toBeLessThanOrEqual(3);
    faint.dispose();
    const bus = busAt(5);
    rig.attach(bus);
    const own = [44, 0, 20, HEIGHT];
    expect(distance(crop(rig.render(), own), crop(model(bus, CHART), own))).toBeLessThanOrEqual(12);
    expect(distance(crop(rig.render(), [0, 0, 12, HEIGHT]), crop(plain, [0, 0, 12, HEIGHT]))).toBe(0);
    expect(scene.cameras.main.renderList).toHaveLength(4);
  });

  it('keeps to 4 transitions a second when scenes that attach in `create` change every 0.13 s', async () => {
    const { game, scene, ...rig } = await createRig({ backgroundColor: '#ffffff' });
    const clock = useClock();
    const bus = busAt(1);
    bus.setProfile({ glide: { rise: 0, fall: 0 } });
    for (const level of [1, 5]) {
      game.scene.add(`level ${level}`, {
        create(this: Phaser4.Scene) {
          bus.setTension(level);
          bus.update(0.01);
          attachPhaser(bus, this);
        },
      });
    }
    const checker = new FlashChecker(WIDTH, HEIGHT);
    let running = scene;
    for (let frame = 0; frame < 48; frame++) {
      const next = frame % 8 ? 'level 1' : 'level 5';
      if (frame % 4 === 0) {
        running.scene.start(next);
        running = game.scene.getScene(next);
      }
      clock.advance(1 / 30);
      checker.add(clock.now, rig.render());
    }
    expect(checker.report.anyPixel).toBeGreaterThanOrEqual(3);
    expect(checker.report.anyPixel).toBeLessThanOrEqual(4);
  });

  it('lights a game on the Canvas renderer by CSS, while its scene is shown', async () => {
    const rig = await createRig({ type: Engine.CANVAS });
    useClock();
    const nextFrame = useFrames();
    const render = () => {
      rig.step();
      nextFrame();
      return composite(rig.game.canvas);
    };
    rig.show(GREYS);
    const bus = busAt(4);
    rig.attach(bus);
    expect(distance(render(), model(bus, GREYS))).toBeLessThan(24);
    rig.scene.scene.sleep();
    render();
    expect(getComputedStyle(rig.game.canvas.nextElementSibling!).display).toBe('none');
    rig.scene.scene.stop();
    render();
    expect(document.querySelector('tension-light')).toBeNull();
  });

  it('does nothing in a headless game, and says what is wrong with a scene or a camera', async () => {
    const { scene, game, ...rig } = await createRig({ type: Engine.HEADLESS });
    const bus = busAt(5);
    const lighting = rig.attach(bus, { intensity: 0.5 });
    rig.step();
    expect(lighting.settings.intensity).toBe(0.5);
    expect(document.querySelector('tension-light')).toBeNull();

    const unstarted = /attachPhaser: scene: expected a Phaser scene that has started/;
    for (const wrong of [game, new Engine.Scene('new'), scene.cameras.main, undefined])
      expect(() => attachPhaser(bus, wrong as never)).toThrow(unstarted);
    const camera = new Engine.Cameras.Scene2D.Camera(0, 0, 8, 8);
    expect(() => attachPhaser(bus, scene, { camera })).toThrow(/camera: expected a camera of this scene/);
  });
});
