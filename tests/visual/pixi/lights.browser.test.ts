import { type Application, Container, RenderLayer } from 'pixi.js';
import { attachPixi } from 'tension-engine/pixi';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { distance, model } from '../engines/rig.js';
import { type Clock, useClock } from '../support/clock.js';
import { FLAT, flat, room } from '../support/pictures.js';
import { BACKENDS, busAt, createApp, difference, meshOf, pixelAt, shoot, show } from '../support/pixi.js';

describe.each(BACKENDS)('on %s', (backend) => {
  let app: Application;
  let clock: Clock;
  beforeAll(async () => void (app = await createApp(backend)));
  afterAll(() => app.destroy());
  beforeEach(() => {
    clock = useClock();
    show(app, flat(96, 54, FLAT.grey));
  });
  const settle = () => (clock.advance(1), shoot(app));

  it('draws lights, their flicker and the focus as the model does, with a glow or without', async () => {
    const picture = room(96, 54);
    show(app, picture);
    const addLights = (lighting) => {
      lighting.focus({ x: 0.7, y: 0.2 });
      lighting.addLight({ x: 0.2, y: 0.7 }, { radius: 0.5, color: '#ffa040', flicker: 1 });
      lighting.addLight({ x: 0.9, y: 0.1 }, { radius: 0.4, color: 0x4080ff });
    };
    for (const bloom of [0, 0.0001]) {
      const bus = busAt(5, { pulse: [[0, 1]], accents: { bloom: [[0, bloom]] } });
      addLights(attachPixi(bus, app));
      const { data } = await shoot(app);
      expect(distance(data, model(bus, picture.data, {}, 96, addLights))).toBeLessThanOrEqual(2);
      expect(distance(data, model(bus, picture.data, {}, 96))).toBeGreaterThan(60);
      bus.dispose();
    }
  });

  it('follows a container through pan, zoom and rotation, and drops it when it is hidden or destroyed', async () => {
    const world = app.stage.addChild(new Container());
    const torch = world.addChild(new Container({ x: 10, y: 5 }));
    const lighting = attachPixi(busAt(5), app);
    const unlit = await shoot(app);
    lighting.addLight(torch, { radius: 0.2 });
    expect(pixelAt(await settle(), 10 / 96, 5 / 54)[1]).toBeGreaterThan(124);
    world.updateTransform({ x: 96, y: 20, scaleX: 3, scaleY: 3, rotation: Math.PI / 2 });
    expect(pixelAt(await settle(), 81 / 96, 50 / 54)[1]).toBeGreaterThan(124);
    world.x -= 3;
    clock.advance(1 / 60);
    expect(pixelAt(await shoot(app), 78 / 96, 50 / 54)[1]).toBeGreaterThan(124);

    world.visible = false;
    expect(difference(await settle(), unlit)).toBe(0);
    world.visible = true;
    expect(difference(await settle(), unlit)).toBeGreaterThan(80);
    torch.destroy();
    expect(difference(await settle(), unlit)).toBe(0);
  });

  it('leaves an object of the world unlit when it is attached to a RenderLayer beside the world', async () => {
    const world = new Container({ children: app.stage.removeChildren() });
    const unlit = new RenderLayer();
    app.stage.addChild(world, unlit);
    unlit.attach(world.addChild(meshOf(flat(10, 10, FLAT.green))));
    attachPixi(busAt(5), app, { container: world });
    const shot = await shoot(app);
    expect(pixelAt(shot, 0, 0)).toEqual([...FLAT.green, 255]);
    expect(pixelAt(shot, 1, 1)[1]).toBeLessThan(40);
  });

  it('lights a world once when the stage around it is lit too, and reports that', async () => {
    const world = new Container({ children: app.stage.removeChildren() });
    app.stage.addChild(world);
    const bus = busAt(4);
    const errors: string[] = [];
    bus.on('error', ({ message }) => errors.push(message));
    attachPixi(bus, app, { container: world });
    const once = await shoot(app);
    attachPixi(bus, app);
    expect(difference(await shoot(app), once)).toBe(0);
    bus.update(0.01);
    expect(errors).toEqual([expect.stringContaining('attachPixi: one picture is lit twice')]);
  });

  it('draws an accent that only a mood names', async () => {
    const bus = busAt(2);
    bus.setProfile({ moods: { dream: { fade: 0, profile: { visual: { accents: { bloom: [[0, 1]] } } } } } });
    const picture = room(96, 54);
    show(app, picture);
    attachPixi(bus, app);
    expect(difference(await shoot(app), picture)).toBe(0);
    bus.setMood('dream');
    bus.update(0.01);
    expect(difference(await settle(), picture)).toBeGreaterThan(12);
  });
});
