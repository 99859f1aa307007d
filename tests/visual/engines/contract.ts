import type { TensionBus } from 'tension-engine';
import type { Lighting } from 'tension-engine/visual';
import { expect, it, vi } from 'vitest';
import { type Clock, useClock } from '../support/clock.js';
import { busAt, CHART, distance, type GlRig, model, type Pixels, type Rig, WIDTH } from './rig.js';

/** Runs the game and renders, and returns the last frame. */
export function play(rig: Pick<Rig, 'render'>, bus: TensionBus, clock: Clock, seconds: number): Pixels {
  for (let time = 0; time < seconds; time += 0.25) {
    clock.advance(0.25);
    bus.update(0.25);
    rig.render();
  }
  return rig.render();
}

/** What every adapter promises. `tolerance` is how far `picture` may be from the CPU model, in 255ths. */
export function itBehavesAsAnAdapter(createRig: () => Promise<Rig>, picture = CHART, tolerance = 1): void {
  async function start() {
    const rig = await createRig();
    rig.show(picture);
    return { rig, clock: useClock() };
  }

  it('draws each level as the CPU model of the shader does', async () => {
    const { rig, clock } = await start();
    for (const level of [1, 3, 4, 5]) {
      const bus = busAt(level);
      const lighting = rig.attach(bus);
      clock.advance(0.1);
      const frame = rig.render();
      expect(distance(frame, model(bus, picture)), `level ${level}`).toBeLessThanOrEqual(tolerance);
      expect(distance(frame, picture)).toBeGreaterThan(20);
      lighting.dispose();
    }
  });

  it('follows the bus, and leaves the picture exactly as it was at level 2', async () => {
    const { rig, clock } = await start();
    const bus = busAt(5);
    rig.attach(bus);
    expect(distance(rig.render(), picture)).toBeGreaterThan(100);
    bus.setTension(2);
    expect(distance(play(rig, bus, clock, 7), picture)).toBe(0);
  });

  it('draws lights and the focus as the model does, as they move and after they go', async () => {
    const { rig, clock } = await start();
    const bus = busAt(5, { pulse: [[0, 0]], flash: { strength: [[0, 0]] } });
    const hero = { x: 0.25, y: 0.3 };
    const addLights = (lighting: Lighting) => {
      lighting.focus(hero);
      return [
        lighting.addLight(hero, { radius: 0.5, color: '#ffc890' }),
        lighting.addLight({ x: 0.9, y: 0.8 }, { radius: 0.6, color: '#4080ff', intensity: 0.7 }),
      ];
    };
    const lighting = rig.attach(bus);
    rig.render();
    const lights = addLights(lighting);
    for (const step of [0, 0.03]) {
      hero.x += step;
      const frame = step ? (clock.advance(0.02), rig.render()) : play(rig, bus, clock, 0.5);
      expect(distance(frame, model(bus, picture, {}, WIDTH, addLights))).toBeLessThanOrEqual(2 * tolerance);
      expect(distance(frame, model(bus, picture))).toBeGreaterThan(60);
    }
    for (const light of lights) light.dispose();
    lighting.focus(null);
    expect(distance(play(rig, bus, clock, 1), model(bus, picture))).toBeLessThanOrEqual(tolerance);
  });

  it('shows a mood, and the paused mood of a game that is not updated', async () => {
    const { rig, clock } = await start();
    const bus = busAt(2);
    rig.attach(bus);
    rig.render();
    bus.pause();
    for (let frame = 0; frame < 8; frame++) {
      clock.advance(0.2);
      rig.render();
    }
    const paused = rig.render();
    expect(distance(paused, picture)).toBeGreaterThan(25);
    expect(distance(paused, model(bus, picture))).toBeLessThanOrEqual(tolerance);
    bus.resume();
    bus.setMood('underwater');
    const underwater = play(rig, bus, clock, 2);
    expect(distance(underwater, paused)).toBeGreaterThan(25);
    expect(distance(underwater, model(bus, picture))).toBeLessThanOrEqual(tolerance);
  });

  it('lights a picture once when it is attached twice, and reports that', async () => {
    const { rig, clock } = await start();
    const bus = busAt(4, { pulse: [[0, 0]] });
    const errors: string[] = [];
    bus.on('error', ({ message }) => errors.push(message));
    rig.attach(bus);
    rig.render();
    const second = rig.attach(bus);
    expect(distance(play(rig, bus, clock, 0.25), model(bus, picture))).toBeLessThanOrEqual(tolerance);
    expect(errors).toEqual([expect.stringContaining('lit twice')]);
    second.dispose();
    expect(distance(play(rig, bus, clock, 0.25), model(bus, picture))).toBeLessThanOrEqual(tolerance);
  });

  it("takes the player's settings at run time", async () => {
    const { rig, clock } = await start();
    const bus = busAt(5);
    const lighting = rig.attach(bus, { flashes: false });
    rig.render();
    lighting.set({ minBrightness: 0.6 });
    const expected = model(bus, picture, { flashes: false, minBrightness: 0.6 });
    expect(distance(play(rig, bus, clock, 3), expected)).toBeLessThanOrEqual(tolerance);
    lighting.set({ intensity: 0 });
    expect(distance(play(rig, bus, clock, 3), picture)).toBe(0);
    expect(lighting.settings).toMatchObject({ flashes: false, minBrightness: 0.6, intensity: 0 });
  });

  it('comes off with its handle or its bus, and is harmless afterwards', async () => {
    const { rig, clock } = await start();
    for (const ends of ['handle', 'bus', 'bus first']) {
      const bus = busAt(5);
      if (ends === 'bus first') bus.dispose();
      const lighting = rig.attach(bus);
      clock.advance(0.1);
      rig.render();
      (ends === 'handle' ? lighting : bus).dispose();
      await Promise.resolve();
      clock.advance(0.1);
      expect(distance(rig.render(), picture), ends).toBe(0);
      lighting.dispose();
      lighting.set({ intensity: 0.5 });
      expect(distance(rig.render(), picture), ends).toBe(0);
    }
  });

  it('can be disposed by a listener in the middle of a frame', async () => {
    const { rig, clock } = await start();
    const bus = busAt(5);
    const ended = vi.fn(() => lighting.dispose());
    const lighting = rig.attach(bus);
    bus.on('error', ended);
    bus.setProfile({ visual: { flash: { ease: 'no-such-ease' } } });
    for (let frame = 0; frame < 3; frame++) {
      clock.advance(0.1);
      rig.render();
    }
    expect(ended).toHaveBeenCalled();
    expect(distance(rig.render(), picture)).toBe(0);
  });

  it('names a set-up mistake and changes nothing', async () => {
    const { rig } = await start();
    const bus = busAt(5);
    expect(() => rig.attach({} as never)).toThrow(/^\w+: bus: expected a TensionBus/);
    expect(() => rig.attach(bus, null as never)).toThrow(/^\w+: options: expected an object/);
    expect(() => rig.attach(bus, { intensity: 2 })).toThrow(/intensity: expected .* 0 to 1, received 2/);
    expect(() => rig.attach(bus, { quality: 'ultra' as never })).toThrow(/low, medium or high/);
    expect(() => rig.attach(bus, { flash: false } as never)).toThrow(/flashes.*received "flash"/);
    expect(distance(rig.render(), picture)).toBe(0);
  });
}

export async function loseAndRestore(gl: GlRig['gl']): Promise<void> {
  const extension = gl.getExtension('WEBGL_lose_context')!;
  const next = (type: string) =>
    new Promise((done) => gl.canvas.addEventListener(type, done, { once: true }));
  const quiet = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'log')].map((spy) => spy.mockReturnValue());
  const lost = next('webglcontextlost');
  extension.loseContext();
  await lost;
  await new Promise((done) => setTimeout(done));
  const restored = next('webglcontextrestored');
  extension.restoreContext();
  await restored;
  await new Promise((done) => setTimeout(done));
  for (const spy of quiet) spy.mockRestore();
}

/** Counts calls of a context's methods from now on. */
export function countCalls(gl: GlRig['gl'], ...names: ('linkProgram' | 'drawArrays' | 'drawElements')[]) {
  const spies = names.map((name) => vi.spyOn(gl, name));
  return (): number => spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
}

/** What the adapters that run the shader promise besides. `extraDraws` is what a lit frame costs. */
export function itRunsTheShader(createRig: () => Promise<GlRig>, extraDraws = 1): void {
  it('compiles nothing after its first frame, and costs no draw while neutral', async () => {
    const rig = await createRig();
    const clock = useClock();
    const draws = countCalls(rig.gl, 'drawArrays', 'drawElements');
    const drawsOfFrame = (): number => {
      const before = draws();
      clock.advance(0.01);
      rig.render();
      return draws() - before;
    };
    const plain = drawsOfFrame();
    const bus = busAt(2);
    const links = countCalls(rig.gl, 'linkProgram');
    rig.attach(bus, { quality: 'high' });
    drawsOfFrame();
    const linked = links();
    expect(linked).toBeGreaterThan(0);
    expect(drawsOfFrame()).toBe(plain);

    bus.setTension(5, 'BOSS');
    for (const cue of ['hit', 'victory', 'defeat', 'reward']) {
      bus.cue(cue);
      play(rig, bus, clock, 1);
    }
    bus.setProfile({ visual: { aberration: [[0, 1]] } });
    expect(drawsOfFrame()).toBe(plain + extraDraws);
    expect(links()).toBe(linked);
    expect(rig.gl.getError()).toBe(0);
  });

  it('compiles for lights when the first is added, and draws them with no further draw', async () => {
    const rig = await createRig();
    const clock = useClock();
    const bus = busAt(2);
    const lighting = rig.attach(bus, { flashes: false });
    rig.render();
    const draws = countCalls(rig.gl, 'drawArrays', 'drawElements');
    const drawsOfFrame = (): number => (clock.advance(0.01), -draws() + (rig.render(), draws()));
    const plain = drawsOfFrame();
    for (let i = 0; i < 32; i++) lighting.addLight({ x: i / 32, y: 0.5 }, { radius: 0.2 });
    drawsOfFrame();
    const links = countCalls(rig.gl, 'linkProgram');
    expect(drawsOfFrame()).toBe(plain);
    bus.setTension(5);
    const lit = play(rig, bus, clock, 3);
    expect([drawsOfFrame(), links(), rig.gl.getError()]).toEqual([plain + extraDraws, 0, 0]);
    await loseAndRestore(rig.gl);
    expect(distance(play(rig, bus, clock, 0.25), lit)).toBeLessThanOrEqual(1);
  });

  it('comes back after a lost context, and compiles then rather than when the fight begins', async () => {
    const rig = await createRig();
    const clock = useClock();
    rig.show(CHART);
    const bus = busAt(2);
    rig.attach(bus, { flashes: false });
    rig.render();
    await loseAndRestore(rig.gl);
    play(rig, bus, clock, 0.3);
    const links = countCalls(rig.gl, 'linkProgram');
    bus.setTension(4);
    const frame = play(rig, bus, clock, 4);
    expect(distance(frame, model(bus, CHART, { flashes: false }))).toBeLessThanOrEqual(1);
    expect(links()).toBe(0);
  });
}

export function itShakes(createRig: () => Promise<GlRig>): void {
  it('shakes on a hit without showing an edge, unless motion is off', async () => {
    const rig = await createRig();
    const clock = useClock();
    rig.show(CHART);
    for (const motion of [true, false]) {
      const bus = busAt(2, { cues: { hit: { shake: 1 } } });
      const lighting = rig.attach(bus, { motion });
      play(rig, bus, clock, 2);
      bus.cue('hit');
      let moved = 0;
      for (let frame = 0; frame < 20; frame++) {
        clock.advance(1 / 60);
        const pixels = rig.render();
        moved = Math.max(moved, distance(pixels, CHART));
        // Red rises to the right, so a margin, or a picture that wraps around, would be dark there.
        expect(pixels[(WIDTH - 1) * 4]).toBeGreaterThan(240);
      }
      expect(moved > 10).toBe(motion);
      lighting.dispose();
    }
  });
}
