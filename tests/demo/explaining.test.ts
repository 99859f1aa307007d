import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { Recorder, TensionBus, traceRecording } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { linesOf } from '../../demo/preview/why-list.js';
import { sharesOf } from '../../demo/preview/why.js';
import { stackOf } from '../../demo/runs/charts/stack.js';
import { applyInputs, callsFor, ROOM_TYPES } from '../../demo/tune/inputs.js';

const share = fc.integer({ min: 0, max: 100 }).map((n) => n / 100);
const anyInputs = fc.record({
  level: share.map((n) => 1 + 4 * n),
  roomType: fc.constantFrom(...ROOM_TYPES, "DRAGON'S \\ LAIR\n"),
  sources: fc.record({ threat: share, darkness: fc.constantFrom(0, 0.3), clock: fc.constantFrom(0, 0.9) }),
  player: fc.record({ health: share, resources: share, killStreak: fc.nat(12), timeInRoom: fc.nat(120) }),
  override: fc.constantFrom(null, null, null, 1, 4),
  moods: fc.record({ underwater: share, removed: share }),
  paused: fc.constantFrom(false, false, false, true),
});

function busWith(inputs): TensionBus {
  const bus = new TensionBus();
  bus.setTension(1, inputs.roomType);
  applyInputs(bus, inputs);
  return bus;
}

const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

describe('the call on show', () => {
  it('takes a new bus to the same place as the controls', () => {
    fc.assert(
      fc.property(anyInputs, (inputs) => {
        const bus = new TensionBus();
        runInNewContext(callsFor(inputs, bus.profile).join('\n'), { bus });
        const [copied, shown] = [bus.update(0.5), busWith(inputs).update(0.5)];
        expect(copied.moods).toEqual(shown.moods);
        expect(bus.paused).toBe(inputs.paused);
        if (inputs.paused) return;
        expect([copied.target, copied.stress, copied.room.type]).toEqual([
          shown.target,
          shown.stress,
          shown.room.type,
        ]);
      }),
      { seed: 1 },
    );
  });
});

describe('the answer to "why this value?"', () => {
  it('adds up to the value, in mid-glide too', () => {
    fc.assert(
      fc.property(anyInputs, share, (inputs, seconds) => {
        const bus = busWith(inputs);
        const { value } = bus.update(seconds);
        expect(sum(sharesOf(bus.explain(), value).map(({ amount }) => amount))).toBeCloseTo(value, 2);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('adds up as it is printed, to the hundredth', () => {
    const sources = ['threat', 'darkness'].map((name) => ({ name, colour: '' }));
    const hundredths = (amount: number) => Math.round(Number(amount.toFixed(2)) * 100);
    fc.assert(
      fc.property(anyInputs, share, (inputs, seconds) => {
        const bus = busWith(inputs);
        const { value } = bus.update(seconds);
        const lines = linesOf({ explanation: bus.explain(), value, sources });
        expect(sum(lines.map(({ amount }) => hundredths(amount)))).toBe(hundredths(value));
        expect(Math.abs(lines[0]!.amount - bus.explain().baseline)).toBeLessThan(0.01);
        if (inputs.sources.darkness === 0) expect(lines[2]!.amount).toBe(0);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('gives each cause its own part', () => {
    const bus = new TensionBus({ profile: { glide: { rise: 0 }, rooms: { COMBAT: { ceiling: 0.9 } } } });
    bus.setTension(3);
    bus.addSource('threat', 0.5, { decayRate: 0 });
    bus.setPlayer({ health: 0.4 });
    const { value } = bus.update(0.1);
    expect(sharesOf(bus.explain(), value).map(({ kind, amount }) => `${kind} ${amount.toFixed(2)}`)).toEqual([
      'baseline 0.60',
      'source 0.20',
      'player 0.16',
      'ceiling -0.06',
    ]);
  });

  it('stacks any number of sources in a few bands that reach what play asked for', () => {
    const bus = new TensionBus();
    const recorder = new Recorder(bus);
    bus.setTension(2);
    for (let i = 0; i < 60; i++) {
      bus.addSource(`spawn ${i}`, 0.1, { decayRate: 0.05 });
      bus.setPlayer({ health: i < 20 ? 0.2 : 1, killStreak: i > 40 ? 9 : 0 });
      bus.update(0.5);
    }
    const trace = traceRecording(recorder.recording());
    const { bands } = stackOf(trace);
    expect(bands.map(({ name }) => name).slice(-2)).toEqual(['Other sources', 'Player factor']);
    expect(bands).toHaveLength(10);
    trace.samples.forEach(({ target }, i) =>
      expect(sum(bands.map(({ amounts }) => amounts[i]!))).toBeCloseTo(target, 2),
    );
  });
});
