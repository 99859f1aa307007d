import { TensionBus } from 'tension-engine';
import { describe, expect, it, vi } from 'vitest';
import { portOf } from '../../../src/core/bus/port.js';
import { run } from '../../support/bus.js';

function clockOn(bus, beatsPerBar = 4) {
  const clock = {
    now: 0,
    heard: () => ({ beat: clock.now, bar: clock.now / beatsPerBar, beatsPerBar }),
    renderedBar: () => clock.now / beatsPerBar,
    tempo: () => null,
    beatsPerBar: () => beatsPerBar,
  };
  return Object.assign(clock, { remove: portOf(bus, 'test').setClock(clock) });
}

describe('the beat', () => {
  it('is counted from the tempo while there is no sound, through a reset', () => {
    const bus = new TensionBus();
    run(bus, 6);
    bus.reset();
    expect([bus.beat(), bus.bar()]).toEqual([expect.closeTo(6), expect.closeTo(1.5)]);
  });

  it('follows the sound, never backwards, and carries on in its metre when it stops', () => {
    const bus = new TensionBus();
    const clock = clockOn(bus, 3);
    clock.now = 6;
    bus.update(1);
    clock.now = 5;
    expect(bus.beat()).toBe(6);
    clock.remove();
    bus.update(3);
    expect([bus.beat(), bus.bar()]).toEqual([9, 3]);
  });

  it('has no effect on the frames', () => {
    const [silent, sounding] = [new TensionBus(), new TensionBus()];
    clockOn(sounding).now = 77;
    for (const bus of [silent, sounding]) bus.setTension(5);
    expect(run(sounding, 1)).toEqual(run(silent, 1));
  });
});

describe('an anticipation', () => {
  it('lands level, room, cue and callback in the one frame that crosses the downbeat', () => {
    const bus = new TensionBus();
    run(bus, 1);
    const heard = [];
    const note = (what) => heard.push([what, bus.frame.time, bus.frame.value]);
    bus.on('room', ({ type }) => note(type));
    bus.on('cue', (name, { anticipated }) => note(`${name} ${anticipated}`));
    bus.on('level', note);
    bus.anticipate(5, 'boss', { bars: 2, onLand: () => note('callback') });
    expect(bus.anticipation).toMatchObject({ level: 5, value: 1, roomType: 'BOSS', cue: 'boss', landBar: 3 });
    expect(run(bus, 10.9).value).toBe(0);
    run(bus, 1);
    expect(heard).toEqual(
      ['BOSS', 'boss true', 5, 'callback'].map((what) => [what, expect.closeTo(12, 6), 1]),
    );
    expect(bus.anticipation).toBeNull();
  });

  it('waits for the heard downbeat, not for game time', () => {
    const bus = new TensionBus();
    const clock = clockOn(bus);
    bus.anticipate(4, 'ELITE', { bars: 1 });
    clock.now = 3.99;
    expect(run(bus, 20).value).toBe(0);
    clock.now = 4;
    expect(bus.update(0).value).toBe(0.8);
  });

  it.each([
    ['its function', (_bus, cancel) => cancel()],
    ['another room', (bus) => bus.setTension(1, 'EVENT')],
    ['another anticipation', (bus) => bus.anticipate(1)],
    ['a reset', (bus) => bus.reset()],
    ['disposal', (bus) => bus.dispose()],
  ])('is cancelled by %s', (_name, interrupt) => {
    const bus = new TensionBus();
    const onLand = vi.fn();
    interrupt(bus, bus.anticipate(5, 'BOSS', { onLand }));
    expect(run(bus, 20).value).toBe(0);
    expect(onLand).not.toHaveBeenCalled();
  });

  it('is not cancelled by the function of an earlier one', () => {
    const bus = new TensionBus();
    const cancelFirst = bus.anticipate(2);
    bus.anticipate(5);
    cancelFirst();
    expect(run(bus, 9).value).toBe(1);
  });
});
