import { TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { planned, playScore, silentScore, times } from '../support/planned.js';
import { instantBus } from '../support/stepped.js';

// A bar lasts 2 s in `a` and 1.5 s in `b`, and `a` is 8 s long.
const a = {
  bpm: 120,
  levels: [1, 2],
  layers: [
    { src: 'short', bars: 1 },
    { src: 'long', bars: 4 },
  ],
};
const b = { bpm: 120, beatsPerBar: 3, levels: [3, 4], layers: [{ src: 'loop', bars: 2 }] };
const c = { bpm: 160, levels: [5, 5], layers: [{ src: 'loop', bars: 1 }] };
const fill = {
  bpm: 60,
  beatsPerBar: 1,
  layers: [
    { src: 'roll', bars: 3 },
    { src: 'tick', bars: 1 },
  ],
};

const play = (transitions, levels, end, sections: object = { a, b, c }, bus = instantBus()) =>
  playScore({ sections, transitions }, levels, end, bus);

describe('a transition', () => {
  it.each([
    ['now', 2.625],
    ['beat', 3],
    ['bar', 4],
    ['end', 8],
  ])('at "%s" comes at %d s', (at, time) => {
    expect(play([{ at }], [[2.2, 3]], 10).changes()).toEqual([
      ['a', 0],
      ['b', time],
    ]);
  });

  it('in the third loop waits for the end of that loop', () => {
    const run = play([{ at: 'end' }], [[17, 3]], 30);
    expect(run.changes()).toEqual([
      ['a', 0],
      ['b', 24],
    ]);
    expect(times(run.played('a/long'))).toEqual([0, 8, 16]);
    expect(times(run.played('b/loop'))).toEqual([24, 27]);
  });

  it('goes A, B, A, B, from the top each time', () => {
    const run = play(
      [],
      [
        [1, 3],
        [4, 1],
        [8, 3],
      ],
      12,
    );
    expect(run.changes()).toEqual([
      ['a', 0],
      ['b', 2],
      ['a', 5],
      ['b', 9],
    ]);
    expect(times(run.played('a/long'))).toEqual([0, 5]);
    expect(times(run.played('a/short'))).toEqual([0, 5, 7]);
  });

  it('is dropped when the game changes its mind, and the loop goes on unbroken', () => {
    const run = play(
      [{ at: 'end' }],
      [
        [1, 3],
        [7.5, 1],
      ],
      17,
    );
    expect(run.changes()).toEqual([['a', 0]]);
    expect(times(run.played('a/long'))).toEqual([0, 8, 16]);
    expect(run.played('b/loop')).toEqual([]);
  });

  it('is redirected when the game wants a third section', () => {
    expect(
      play(
        [{ at: 'end' }],
        [
          [1, 3],
          [5, 5],
        ],
        12,
      ).changes(),
    ).toEqual([
      ['a', 0],
      ['c', 8],
    ]);
  });

  it('can be reversed in the middle of its crossfade, while the old section is still looping', () => {
    const run = play(
      [{ fade: 4 }],
      [
        [1, 3],
        [2.5, 1],
      ],
      9,
    );
    expect(run.changes()).toEqual([
      ['a', 0],
      ['b', 2],
      ['a', 3.5],
    ]);
    expect(times(run.played('a/short')).toSorted((x, y) => x - y)).toEqual([0, 2, 3.5, 4, 5.5, 7.5]);
  });

  it('out of silence comes on the next beat', () => {
    expect(play([], [[1.2, 3]], 4, { b }).changes()).toEqual([
      [null, 0],
      ['b', 1.875],
    ]);
  });

  it('keeps the minimum stay', () => {
    expect(play([{ from: 'a', minStay: 5 }], [[0.5, 3]], 9).changes()).toEqual([
      ['a', 0],
      ['b', 6],
    ]);
  });

  it('plays its bridge once, and goes on to what is wanted by then', () => {
    const run = play(
      [{ from: 'a', to: 'b', bridge: 'fill' }],
      [
        [1, 3],
        [3, 5],
      ],
      9,
      { a, b, c, fill },
    );
    expect(run.changes()).toEqual([
      ['a', 0],
      ['fill', 2],
      ['c', 5],
    ]);
    expect(times(run.played('fill/roll'))).toEqual([2]);
    expect(times(run.played('fill/tick'))).toEqual([2, 3, 4]);
  });

  it('leaves room for the whole pickup', () => {
    const withPickup = { ...b, layers: [{ src: 'loop', bars: 2, pickupBeats: 2 }] };
    expect(play([], [[0.2, 3]], 5, { a, b: withPickup }).changes()[1]).toEqual(['b', 2]);
    expect(play([], [[1.2, 3]], 5, { a, b: withPickup }).changes()[1]).toEqual(['b', 4]);
  });

  it('skips the sections that a glide only passes through', () => {
    const run = play(
      [{ at: 'now' }],
      [
        [1, 5],
        [5, 1],
      ],
      12,
      { a, b, c },
      new TensionBus(),
    );
    expect(run.changes().map(([name]) => name)).toEqual(['a', 'c', 'a']);
  });

  it('plays its bridge when the music first starts', () => {
    const run = play([{ to: 'a', bridge: 'fill' }], [], 5, { a, fill });
    expect(run.changes()).toEqual([
      ['fill', 0],
      ['a', 3],
    ]);
  });

  it('keeps every layer looping through a fade that it asks for', () => {
    const run = play([{ fade: 3, fadeIn: 0 }], [[1, 3]], 9);
    expect(times(run.played('a/short'))).toEqual([0, 2, 4]);
  });

  it('cannot be called off once its crossfade has begun with a pickup', () => {
    const sections = { a, b: { ...b, layers: [{ src: 'loop', bars: 2, pickupBeats: 3 }] } };
    const moves = [
      [1, 3],
      [3, 1],
    ];
    expect(play([{ fade: 2 }], moves, 7, sections).changes()).toEqual([
      ['a', 0],
      ['b', 4],
      ['a', 5.5],
    ]);
    expect(play([], moves, 7, sections).changes()).toEqual([['a', 0]]);
  });

  it('into a landing that is called off at the last moment is undone', () => {
    let cancel;
    const moves = [
      [0.5, (bus) => (cancel = bus.anticipate(5))],
      [5.8, () => cancel()],
    ];
    const run = play([], moves, 9);
    expect(run.transport.heardStep!.event.section).toBe('a');
    expect(times(run.played('a/short'))).toEqual([0, 2, 4, 6, 8]);
    expect(run.played('c/loop')).toEqual([]);
    expect(run.events.findLast(([type]) => type === 'sectionStart')![1]).toBe('a');
  });

  it('into a new score goes straight to where a glide is heading', () => {
    const run = play([], [[1.5, 5]], 1.55, { a: { ...a, levels: [1, 5] } }, new TensionBus());
    run.planner.use(silentScore({ version: 1, sections: { a, b, c }, transitions: [{ at: 'now' }] }));
    run.runTo(5);
    expect(run.changes().map(([name]) => name)).toEqual(['a', 'c']);
  });

  it('leads from one score into the next', () => {
    const run = play([], [], 1);
    run.planner.use(silentScore({ version: 1, sections: { other: a } }));
    run.runTo(3);
    run.planner.use(undefined);
    run.runTo(5);
    expect(run.changes()).toEqual([
      ['a', 0],
      ['other', 2],
      [null, 4],
    ]);
  });

  it("gives way to an anticipation, whose section starts on the landing's downbeat", () => {
    const run = play([{ from: 'a', at: 'end', bridge: 'fill', minStay: 60 }], [], 0.5, { a, b, c, fill });
    run.bus.anticipate(5, 'BOSS');
    run.runTo(9);
    expect(run.changes()).toEqual([
      ['a', 0],
      ['c', 6],
    ]);
    expect(run.sounds.at(-1)).toMatchObject({ name: 'boss', time: expect.closeTo(6, 6) });
  });
});

it.each([true, false])('a score can keep or drop the built-in riser (%s)', (riser) => {
  const run = planned({ sections: { a }, builtIn: { riser } });
  run.bus.anticipate(2);
  run.runTo(5);
  expect(run.sounds.map((sound) => sound.name)).toEqual(riser ? ['riser', 'hit'] : ['hit']);
});

describe('a section', () => {
  it('sets the tempo and the metre of the beat, and turns the built-in music off', () => {
    const run = play([], [[1, 3]], 6.5);
    expect(run.bus.beat()).toBeCloseTo(13, 6);
    expect(run.bus.bar()).toBeCloseTo(4, 6);
    expect(run.transport.heardStep!.start.entry.parts).toEqual({
      music: false,
      ambient: true,
      heartbeat: true,
    });
    expect(
      run.steps.filter(({ step }) => step % 4 === 0).every(({ time }) => Math.abs(time % 0.5) < 1e-6),
    ).toBe(true);
  });

  it('places 200 loops at 126.25 BPM exactly, on the steps that the bus hears', () => {
    const fight = { bpm: 126.25, layers: [{ src: 'drums', bars: 4 }] };
    const loop = (16 * 60) / 126.25;
    const run = play([], [], 0, { fight });
    while (run.clock.now < 200 * loop + 1) run.frame(0.25);
    const takes = run.played('fight/drums');
    expect(takes).toHaveLength(201);
    expect(takes[200].time).toBeCloseTo(200 * loop, 9);
    expect(run.steps[200 * 64]!.time).toBeCloseTo(200 * loop, 6);
  });

  it('plays all its variations, none twice running, and in no fixed order', () => {
    const layers = [{ src: 'x', bars: 1, variations: ['y', 'z'] }];
    const order = play([], [], 120, { a: { bpm: 120, layers } })
      .played('a/x')
      .map((take) => take.variation);
    expect(new Set(order).size).toBe(3);
    expect(order.filter((variation, i) => variation === order[i - 1])).toEqual([]);
    expect(order.some((variation, i) => i > 2 && variation !== order[i - 3])).toBe(true);
  });

  it('is picked up where it was paused', () => {
    const run = play([], [], 5);
    run.transport.stop(false);
    run.clock.now += 30;
    run.transport.start(0.03);
    run.runTo(39);
    expect(times(run.played('a/long'))).toEqual([0, 30, 38]);
  });
});
