import fc from 'fast-check';
import { Application, Graphics } from 'pixi.js';
import { LEVEL_NAMES, TensionBus, toLevel } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { attachPixi } from 'tension-engine/pixi';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { busCall, perform, watchedBus } from './support/bus.js';

const app = new Application();
beforeAll(async () => {
  await app.init({ width: 64, height: 36, autoStart: false, preference: 'webgl' });
  app.stage.addChild(new Graphics().rect(0, 0, 64, 36).fill(0x808080));
  // An error raised inside an error listener goes to the console.
  vi.spyOn(console, 'warn').mockImplementation(() => {});
});
afterAll(() => app.destroy());

const pen = new OffscreenCanvas(64, 36).getContext('2d', { willReadFrequently: true });
function centre() {
  app.render();
  pen.drawImage(app.canvas, 0, 0);
  return [...pen.getImageData(32, 18, 1, 1).data];
}

/** What a bus that has only ever been at this level shows. */
async function freshCentre(level) {
  // The canvas's flash limiter remembers the test before, and would hold the cut back.
  await new Promise((done) => setTimeout(done, 1200));
  const bus = new TensionBus();
  bus.setTension(level);
  bus.update(2);
  attachPixi(bus, app, { flashes: false });
  const pixel = centre();
  bus.dispose();
  return pixel;
}

const share = fc.double({ min: 0, max: 1, noNaN: true });
const anyCall = fc.oneof(
  { weight: 4, arbitrary: busCall.map((call) => ['bus', call]) },
  fc.constantFrom('start', 'stop', 'pause', 'resume', 'meters').map((method) => ['audio', [method]]),
  fc
    .tuple(fc.constantFrom('master', 'music', 'heartbeat'), share)
    .map((args) => ['audio', ['setVolume', ...args]]),
  fc
    .record({ intensity: share, flashes: fc.boolean(), motion: fc.boolean() })
    .map((settings) => ['lighting', ['set', settings]]),
);
const place = fc.constantFrom('now', 'now', 'now', 'frame', 'cue', 'room', 'step', 'state');
const scripts = fc.sample(fc.array(fc.tuple(place, anyCall), { minLength: 250, maxLength: 250 }), {
  seed: 1,
  numRuns: 3,
});

it.each([
  [1, 0],
  [3, 1],
  [4, 2],
])(
  'music, light and mechanics agree on level %d after any calls, and ignore them once disposed',
  async (level, index) => {
    const wanted = await freshCentre(level);
    const { bus, errors } = watchedBus();
    const parts = { audio: new TensionAudio(bus), lighting: attachPixi(bus, app) };
    const memory = {};
    const make = ([owner, call]) =>
      owner === 'bus' ? perform(bus, call, memory) : parts[owner][call[0]](...call.slice(1));
    await parts.audio.start();

    const waiting = [];
    for (const [turn, [where, call]] of scripts[index].entries()) {
      if (where === 'now') make(call);
      else {
        const off = (where === 'step' || where === 'state' ? parts.audio : bus).on(
          where,
          () => (off(), make(call)),
        );
        waiting.push(off);
      }
      if (turn % 5 === 0) await new Promise((done) => setTimeout(done, 10, app.render()));
    }
    for (const off of waiting) off();

    bus.replaceProfile({});
    bus.setTension(1, 'EVENT');
    bus.override(level);
    parts.lighting.set({ intensity: 1, flashes: false, motion: true });
    await parts.audio.start();
    let heartbeat = 0;
    await vi.waitFor(
      () => {
        const frame = bus.update(0.5);
        const pixel = centre();
        const meters = parts.audio.meters();
        heartbeat = level === 4 ? Math.max(heartbeat, meters.heartbeat) : meters.heartbeat;
        expect([toLevel(frame.value), frame.mechanics]).toEqual([
          level,
          bus.profile.mechanics[LEVEL_NAMES[level - 1]],
        ]);
        expect(parts.audio.bpm).toBeCloseTo(frame.bpm, 1);
        expect([heartbeat > 1e-3, meters.percussion > 1e-4]).toEqual([level === 4, level > 1]);
        // The pulse and the grain move a pixel by a few steps.
        expect(Math.max(...pixel.map((channel, i) => Math.abs(channel - wanted[i])))).toBeLessThan(6);
      },
      { timeout: 30_000, interval: 20 },
    );

    bus.dispose();
    const { frame } = bus;
    for (const [, call] of scripts[index]) make(call);
    expect([bus.frame, parts.audio.state, centre()]).toEqual([frame, 'disposed', [128, 128, 128, 255]]);
    expect(
      errors.filter((text) => !/^(update|setPlayer|addSource|impulse|bind|setTension starts)/.test(text)),
    ).toEqual([]);
  },
);
