import { autoUpdate, Recorder, Replay, TensionBus, traceRecording } from 'tension-engine';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { portOf } from '../../../src/core/bus/port.js';
import { run, watchedBus } from '../../support/bus.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

function listen(bus, ...types) {
  const heard = [];
  for (const type of types) bus.on(type, (what) => heard.push(`${type} ${what.type ?? what}`));
  return heard;
}

describe('events', () => {
  it('follow the committed frame, in a fixed order', () => {
    const bus = new TensionBus();
    const heard = listen(bus, 'room', 'cue', 'level', 'phase');
    bus.on('room', (room, frame) => heard.push(frame === bus.frame && frame.room === room));
    bus.setTension(4, 'boss');
    expect(heard).toEqual([]);
    bus.update(2);
    expect(heard).toEqual(['room BOSS', true, 'cue boss', 'level 4', 'phase spike']);
  });

  it('announce every door, the same room twice included', () => {
    const bus = new TensionBus();
    const heard = listen(bus, 'room', 'cue');
    for (let i = 0; i < 2; i++) {
      bus.setTension(5, 'BOSS');
      run(bus, 1);
    }
    expect(heard).toEqual(['room BOSS', 'cue boss', 'room BOSS', 'cue boss']);
  });

  it('carry a cue at once, with its place', () => {
    const bus = new TensionBus();
    const heard = [];
    bus.on('cue', (...args) => heard.push(args));
    bus.cue('hit', { x: 0.25, y: 1.2 });
    expect(heard).toEqual([['hit', { x: 0.25, y: 1, anticipated: false }]]);
  });

  it('keep what a listener writes for the next update', () => {
    const bus = new TensionBus();
    const heard = listen(bus, 'cue', 'room');
    const off = bus.on('frame', () => {
      off();
      bus.setTension(3, 'ELITE');
      bus.cue('hit');
    });
    expect(bus.update(1).target).toBe(0);
    expect(heard).toEqual([]);
    expect(bus.update(1).target).toBe(0.6);
    expect(heard).toEqual(['room ELITE', 'cue hit']);
  });

  it('skip a listener that was removed earlier in the same event', () => {
    const bus = new TensionBus();
    const second = vi.fn();
    bus.on('frame', () => off());
    const off = bus.on('frame', second);
    bus.update(1);
    expect(second).not.toHaveBeenCalled();
  });

  it('leave a frame that cannot be changed', () => {
    const bus = new TensionBus();
    const frame = bus.update(1);
    for (const part of [frame, frame.room, frame.mechanics, frame.mechanics.enemies])
      expect(Object.isFrozen(part)).toBe(true);
  });
});

describe('set-up mistakes', () => {
  it.each([
    [(bus) => bus.setTension(0.7), RangeError, 'setTension(toLevel(0.7))'],
    [(bus) => bus.setTension(NaN), RangeError, 'received NaN'],
    [
      (bus) => bus.setTension('spooky'),
      RangeError,
      'relaxed, normal, tense, crisis, extreme, received "spooky"',
    ],
    [(bus) => bus.setTension(3, 7), RangeError, 'setTension: roomType'],
    [(bus) => bus.setTension(-1), RangeError, 'setTension: expected a level'],
    [(bus) => bus.anticipate(0.5), RangeError, 'anticipate(toLevel(0.5))'],
    [(bus) => bus.bind('threat', 'x'), TypeError, 'bind: read: expected a function'],
    [(bus) => bus.bind('threat', () => 1, { min: 1 }), RangeError, 'other than min'],
    [
      (bus) => bus.addSource('a', 1, { decayRate: -1 }),
      RangeError,
      'decayRate: expected a finite number of 0 or more',
    ],
    [(bus) => bus.impulse('', 1), TypeError, 'impulse: name'],
    [(bus) => bus.on('tick', () => {}), TypeError, 'frame, level, phase, room, cue, error'],
    [(bus) => bus.anticipate(5, 'BOSS', { bars: 0 }), RangeError, 'anticipate: bars'],
    [(bus) => bus.setProfile({ glide: { rise: -1 } }), TypeError, 'profile.glide.rise'],
    [(bus) => bus.restore({ version: 1 }), TypeError, 'snapshot.time'],
    [() => new TensionBus({ bpm: [[0, 90]] }), TypeError, 'any of profile, received "bpm"'],
    [(bus) => bus.anticipate(5, 'BOSS', () => {}), TypeError, 'anticipate: options: expected an object'],
    [(bus) => bus.anticipate(5, 'BOSS', { onland() {} }), TypeError, 'onLand, onCancel, received "onland"'],
    [(bus) => bus.impulse('a', 1, { decay: 1 }), TypeError, 'decayRate, received "decay"'],
    [(bus) => bus.addSource('a', 1, 0.1), RangeError, 'addSource: options'],
    [(bus) => bus.bind('a', () => 1, { maximum: 2 }), TypeError, 'min, max'],
    [(bus) => bus.cue('hit', { at: 1 }), TypeError, 'x, y'],
    [(bus) => new Replay(new Recorder(bus).recording(), { profil: {} }), TypeError, 'Replay: options'],
    [(bus) => traceRecording(new Recorder(bus).recording(), { every: 1 }), TypeError, 'profile, step'],
    [() => autoUpdate({}), TypeError, 'expected a TensionBus'],
  ])('throw at the call and change nothing: %s', (mistake, kind, text) => {
    const bus = new TensionBus();
    bus.setTension(3);
    run(bus, 0.5);
    const before = [bus.snapshot(), bus.profile, bus.anticipation];
    expect(() => mistake(bus)).toThrow(kind);
    expect(() => mistake(bus)).toThrow(text);
    bus.update(0);
    expect([bus.snapshot(), bus.profile, bus.anticipation]).toEqual(before);
  });
});

describe('bad input in a running game', () => {
  it('holds the last good reading of a getter that fails', () => {
    const { bus, errors } = watchedBus();
    const readings = [() => 0.4, () => NaN, () => JSON.parse('{'), () => 0.6];
    bus.bind('threat', () => readings.shift()());
    expect([1, 2, 3, 4].map(() => bus.update(0.1).stress)).toEqual([0.4, 0.4, 0.4, 0.6]);
    expect(errors).toEqual([
      expect.stringMatching(/"threat".*received NaN/),
      expect.stringMatching(/"threat".*JSON/),
    ]);
  });

  it.each([NaN, -1, Infinity, undefined, '1'])('lets no time pass for a delta of %s', (delta) => {
    const { bus, errors } = watchedBus();
    bus.update(1);
    expect(bus.update(delta).time).toBe(1);
    expect(errors).toHaveLength(1);
  });

  it('keeps the good fields of a player and the last amount of a source', () => {
    const { bus, errors } = watchedBus();
    bus.setPlayer({ health: 0.1 });
    bus.addSource('a', 0.2);
    bus.bind('b', () => 0);
    bus.setPlayer({ health: NaN, resources: 0, hp: 3 });
    bus.addSource('a', NaN);
    bus.impulse('b', 1);
    expect(bus.update(0).stress).toBeCloseTo(0.2 * 1.5 * 1.3);
    expect(errors.map((text) => text.split(': expected')[0])).toEqual([
      'setPlayer: health',
      'setPlayer: hp',
      'addSource("a")',
      'impulse: name',
    ]);
  });

  it('clamps a level above 5 and says so', () => {
    const { bus, errors } = watchedBus();
    expect(bus.setTension(7).reward).toBe('top');
    expect(errors).toEqual([expect.stringContaining('received 7')]);
  });

  it('goes on past a listener that throws or updates', () => {
    const { bus, errors } = watchedBus();
    const last = vi.fn();
    bus.on('frame', () => JSON.parse('{'));
    bus.on('frame', () => bus.update(1));
    bus.on('frame', last);
    expect(bus.update(1).time).toBe(1);
    expect(last).toHaveBeenCalledOnce();
    expect(errors).toEqual([
      expect.stringContaining('listener to frame threw'),
      expect.stringContaining('inside a listener'),
    ]);
  });

  it('warns once for each cause when nobody listens, or the listener itself throws', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const bus = new TensionBus();
    bus.bind('a', () => NaN);
    bus.bind('b', () => NaN);
    run(bus, 1);
    expect(warn).toHaveBeenCalledTimes(2);
    bus.on('error', () => JSON.parse('{'));
    run(bus, 1);
    expect(warn).toHaveBeenCalledTimes(3);
  });
});

describe('wiring mistakes are reported once', () => {
  it('for deltas in milliseconds, but not for one long pause', () => {
    const { bus, errors } = watchedBus();
    bus.update(30);
    run(bus, 1);
    expect(errors).toEqual([]);
    for (let i = 0; i < 100; i++) bus.update(16.7);
    expect(errors).toEqual([expect.stringContaining('milliseconds')]);
  });

  it('for setTension on every frame, which still works, with one stinger', () => {
    const { bus, errors } = watchedBus();
    const heard = listen(bus, 'cue');
    for (let i = 0; i < 200; i++) {
      bus.setTension(4, 'BOSS');
      bus.update(1 / 60);
    }
    expect(bus.frame.value).toBe(0.8);
    expect(heard).toEqual(['cue boss']);
    expect(errors).toEqual([expect.stringContaining('bus.bind')]);
  });

  it('for numbers on another scale, but not once their top is given', () => {
    const { bus, errors } = watchedBus();
    bus.bind('crowd', () => 80, { max: 10 });
    bus.bind('hp', () => 80);
    bus.setPlayer({ health: 20 });
    bus.cue('hit', { x: 400 });
    run(bus, 1);
    expect(errors).toEqual(
      [/x and y.*400/, /Give maxHealth/, /"hp".*Give its max/].map((text) => expect.stringMatching(text)),
    );
  });

  it('for outputs on a bus that is never updated', () => {
    const idle = watchedBus();
    const live = watchedBus();
    live.bus.update(0);
    for (const { bus } of [idle, live]) for (let now = 100; now < 110; now++) portOf(bus, 'test').tick(now);
    expect(idle.errors).toEqual([expect.stringContaining('never updated')]);
    expect(live.errors).toEqual([]);
  });
});

describe('autoUpdate', () => {
  it.each(['stop', 'dispose'])('follows real time until %s', (end) => {
    vi.useFakeTimers();
    const bus = new TensionBus();
    const stop = autoUpdate(bus);
    vi.advanceTimersByTime(2000);
    expect(bus.frame.time).toBeCloseTo(2, 1);
    if (end === 'stop') stop();
    else bus.dispose();
    expect(vi.getTimerCount()).toBe(0);
  });
});
