import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseChords, parseKey } from '../../../src/audio/theory/harmony.js';
import { planned, playScore, times } from '../support/planned.js';
import { instantBus } from '../support/stepped.js';

/** At 120 BPM a beat lasts half a second, and a bar of four 2 s. */
const section = (bars, fields = {}, layer = {}) => ({
  bpm: 120,
  layers: [{ src: 'x', bars, ...layer }],
  ...fields,
});
const room = (type) => (bus) => bus.setTension(1, type);
const downbeats = (run) => run.steps.filter(({ step }) => step === 0).map(({ time }) => +time.toFixed(4));

describe('an intro', () => {
  const layers = [
    { src: 'x', bars: 5, variations: ['y', 'z'] },
    { src: 'drums', bars: 1 },
  ];

  it('plays once, and the loop goes back to the bar after it', () => {
    const run = playScore({ sections: { a: { bpm: 120, introBars: 2, layers } } }, [], 17);
    const takes = run.played('a/x');
    expect(times(takes)).toEqual([0, 4, 10, 16]);
    expect(takes.map(({ part }) => part)).toEqual(['intro', 'loop', 'loop', 'loop']);
    expect(takes[1].variation).toBe(takes[0].variation);
    expect(times(run.played('a/drums'))).toEqual([0, 2, 4, 6, 8, 10, 12, 14, 16]);
  });

  it('counts in where the section ends, and in its events', () => {
    const sections = { a: { bpm: 120, introBars: 2, levels: [1, 2], layers }, b: section(4) };
    const run = playScore({ sections, transitions: [{ at: 'end' }] }, [[17, 3]], 23);
    expect(run.events).toEqual([
      ['sectionStart', 'a', 0, 0],
      ['sectionLoop', 'a', 10, 1],
      ['sectionLoop', 'a', 16, 2],
      ['sectionEnd', 'a', 22, 2],
      ['sectionStart', 'b', 22, 0],
    ]);
  });
});

describe('a section that plays once', () => {
  const calm = section(4, { levels: [1, 2] });
  const fight = section(4, { levels: [3, 5] });
  const prize = section(1, { rooms: ['PRIZE'], once: true });

  it('returns, and plays again only when it is called for anew', () => {
    const run = playScore(
      { sections: { calm, prize } },
      [
        [1, room('PRIZE')],
        [9, room('HALL')],
        [11, room('PRIZE')],
      ],
      16,
    );
    expect(run.changes()).toEqual([
      ['calm', 0],
      ['prize', 2],
      ['calm', 4],
      ['prize', 12],
      ['calm', 14],
    ]);
    expect(times(run.played('prize/x'))).toEqual([2, 12]);
  });

  it('returns to the section before it where no other fits', () => {
    const sections = { hall: section(4, { rooms: ['HALL'] }), prize };
    const run = playScore(
      { sections },
      [
        [0, room('HALL')],
        [1, room('PRIZE')],
      ],
      9,
    );
    expect(
      run
        .changes()
        .slice(-3)
        .map(([name]) => name),
    ).toEqual(['hall', 'prize', 'hall']);
  });

  it('moves on to `next`, which gives way when the game changes', () => {
    const intro = section(1, { once: true, next: 'calm' });
    const run = playScore(
      { sections: { intro, calm, fight } },
      [
        [5, 4],
        [9, 1],
      ],
      14,
    );
    expect(run.changes()).toEqual([
      ['intro', 0],
      ['calm', 2],
      ['fight', 6],
      ['calm', 10],
    ]);
  });

  it('can lead to a section that nothing else calls for, or to silence', () => {
    const sections = { after: section(1), calm, prize: { ...prize, next: 'after' } };
    const moves = [
      [1, room('PRIZE')],
      [7, room('HALL')],
    ];
    expect(playScore({ sections }, moves, 9).changes()).toEqual([
      ['calm', 0],
      ['prize', 2],
      ['after', 4],
      ['calm', 8],
    ]);
    const run = playScore({ sections: { calm, prize: { ...prize, next: null } } }, moves.slice(0, 1), 9);
    expect(run.changes()).toEqual([
      ['calm', 0],
      ['prize', 2],
      [null, 4],
    ]);
  });

  it('makes a playlist with others', () => {
    const sections = { a: section(1, { once: true, next: 'b' }), b: section(2, { once: true, next: 'a' }) };
    expect(playScore({ sections }, [], 9).changes()).toEqual([
      ['a', 0],
      ['b', 2],
      ['a', 6],
      ['b', 8],
    ]);
  });

  it('is left early when the game moves on', () => {
    const sections = { calm, prize: section(8, { rooms: ['PRIZE'], once: true }) };
    const run = playScore(
      { sections },
      [
        [1, room('PRIZE')],
        [5, room('HALL')],
      ],
      9,
    );
    expect(run.changes()).toEqual([
      ['calm', 0],
      ['prize', 2],
      ['calm', 6],
    ]);
  });

  it('does not hold up an anticipation', () => {
    const sections = { intro: section(1, { once: true, levels: [1, 2] }), calm, fight };
    const run = playScore({ sections }, [[0.5, (bus) => bus.anticipate(5)]], 7);
    expect(run.changes()).toEqual([
      ['intro', 0],
      ['calm', 2],
      ['fight', 6],
    ]);
  });
});

describe('entering', () => {
  const sections = { a: section(4, { levels: [1, 2] }), b: section(8, { levels: [3, 5] }) };

  it('at the same bar and beat keeps the place in the bar', () => {
    const run = playScore({ sections, transitions: [{ at: 'beat', enter: 'same' }] }, [[10.5, 3]], 25);
    expect(run.changes()).toEqual([
      ['a', 0],
      ['b', 11],
    ]);
    expect(times(run.played('b/x'))).toEqual([8, 24]);
    expect(downbeats(run)).toEqual(Array.from({ length: 13 }, (_, bar) => 2 * bar));
  });

  it('with `resume` goes back to the bar where it was left, also after a bridge', () => {
    const moves = [
      [4.5, 3],
      [8.5, 1],
    ];
    const run = playScore({ sections, transitions: [{ at: 'beat', enter: 'resume' }] }, moves, 14);
    expect(run.changes()).toEqual([
      ['a', 0],
      ['b', 5],
      ['a', 9],
    ]);
    expect(times(run.played('a/x'))).toEqual([0, 5, 13]);
    const transitions = [{ at: 'beat' }, { from: 'b', to: 'a', at: 'beat', enter: 'resume', bridge: 'fill' }];
    const bridged = playScore({ sections: { ...sections, fill: section(1) }, transitions }, moves, 16);
    expect(times(bridged.played('a/x'))).toEqual([0, 7, 15]);
  });
});

describe('bars', () => {
  it('may end short, and the loop comes round on a downbeat', () => {
    const run = playScore({ sections: { a: section(1.75) } }, [], 7.5);
    expect(times(run.played('a/x'))).toEqual([0, 3.5, 7]);
    expect(downbeats(run)).toEqual([0, 2, 3.5, 5.5, 7]);
  });

  it('keep their length over a loop of one beat', () => {
    const run = playScore({ sections: { a: section(0.33, { beatsPerBar: 3 }) } }, [], 1.8);
    expect(times(run.played('a/x'))).toEqual([0, 0.5, 1, 1.5]);
    expect(downbeats(run)).toEqual([0, 1.5]);
  });

  it('change their metre within a section, and a transition waits for the bar that is playing', () => {
    const metreChanges = [
      { bar: 2, beatsPerBar: 3.5 },
      { bar: 3, beatsPerBar: 2 },
    ];
    const sections = { a: section(3, { metreChanges, levels: [1, 2] }), b: section(1) };
    const run = playScore({ sections }, [[7, 3]], 9);
    expect(downbeats(run)).toEqual([0, 2, 3.75, 4.75, 6.75, 8.5]);
    expect(times(run.played('a/x'))).toEqual([0, 4.75]);
    expect(run.changes()[1]).toEqual(['b', 8.5]);
  });
});

it('a layer can start at a later bar, and play once', () => {
  const layers = [
    { src: 'late', bars: 2, startBar: 3 },
    { src: 'gong', bars: 1, once: true },
    { src: 'call', bars: 1, startBar: 2, once: true },
  ];
  const run = playScore({ sections: { a: { bpm: 120, layers } } }, [], 13);
  expect(['late', 'gong', 'call'].map((name) => times(run.played(`a/${name}`)))).toEqual([
    [4, 8, 12],
    [0],
    [2],
  ]);
});

it('a mood chooses a section', () => {
  const sections = { a: section(1), wet: section(1, { moods: ['underwater'] }) };
  const set = (weight) => (bus) => bus.setMood('underwater', weight, { fade: 0 });
  const run = playScore(
    { sections },
    [
      [1, set(0.3)],
      [3, set(1)],
      [5, set(0)],
    ],
    7,
  );
  expect(run.changes()).toEqual([
    ['a', 0],
    ['wet', 4],
    ['a', 6],
  ]);
});

describe('harmony', () => {
  it.each([
    ['D', 'D', [2, 4, 6, 7, 9, 11, 1]],
    ['Am', 'A', [9, 11, 0, 2, 4, 5, 7]],
    ['G♭ Minor', 'F#', [6, 8, 9, 11, 1, 2, 4]],
    ['E phrygian', 'E', [4, 5, 7, 9, 11, 0, 2]],
    ['Bb harmonic minor', 'Bb', [10, 0, 1, 3, 5, 6, 9]],
  ])('reads the key %s', (text, key, scale) => expect(parseKey(text)).toMatchObject({ key, scale }));

  it('reads chords', () => {
    expect(parseChords(' Bbmaj7  C/E F#m7b5')).toEqual([
      [10, 2, 5, 9],
      [0, 4, 7],
      [6, 9, 0, 4],
    ]);
  });

  it('follows the chords through the intro and the loops, and is null with no key', () => {
    const a = section(3, { introBars: 1, key: 'Dm', chords: ['Dm', 'Bb C', 'A7'] });
    const { steps } = playScore({ sections: { a } }, [], 9);
    const roots = steps.filter(({ step }) => step % 8 === 0).map(({ harmony }) => harmony!.chord[0]);
    expect(roots).toEqual([2, 2, 10, 0, 9, 9, 10, 0, 9, 9]);
    expect(playScore({ sections: { a: section(1) } }, [], 1).steps[0]!.harmony).toBeNull();
  });
});

describe('tempo', () => {
  const follow = [0.75, 1.25];

  it("follows the bus's within `follow`, also while a change is waiting", () => {
    const sections = { a: section(8, { follow, levels: [1, 4] }), b: section(1) };
    const run = playScore(
      { sections, transitions: [{ at: 'end' }] },
      [
        [2, 3],
        [4, 5],
      ],
      20,
    );
    const bpmAt = (time) => run.steps.find((step) => step.time > time)!.bpm;
    expect([1, 3, 6].map(bpmAt)).toEqual([90, 120, 150]);
    expect(run.steps.findIndex((step) => step.section === 'b')).toBe(8 * 16);
  });

  it("is the bus's at every level in the demo's example score", () => {
    const example = JSON.parse(
      readFileSync(new URL('../../../demo/public/score/score.json', import.meta.url), 'utf8'),
    );
    const moves = [1, 2, 3, 4, 5].map((level, i) => [4 * i, level]);
    const { steps } = playScore(example, moves, 20);
    const bpms = moves.map(([time]) => Math.round(steps.find((step) => step.time > time + 3.9)!.bpm));
    expect(bpms).toEqual([60, 90, 120, 140, 160]);
  });

  it('is held only through the pickup of the next section, which arrives on time', () => {
    const sections = {
      a: section(2, { follow, levels: [1, 2] }),
      b: section(1, { follow }, { pickupBeats: 2 }),
    };
    const run = playScore(
      { sections, transitions: [{ at: 'end' }] },
      [
        [0.5, 3],
        [1.5, 5],
      ],
      8,
    );
    expect(times(run.played('b/x'))[0]).toBe(run.changes()[1]![1]);
  });

  it("and metre are the score's while the sound is off", () => {
    const intro = { bpm: 50, once: true, levels: [1, 2], layers: [{ src: 'x', bars: 1 }] };
    const sections = { intro, a: section(1, { beatsPerBar: 3, levels: [1, 2] }), b: section(1, { follow }) };
    const run = planned({ sections }, { start: false, bus: instantBus() });
    run.runTo(3);
    expect(run.bus.tempo()).toBe(120);
    expect(run.bus.bar()).toBeCloseTo(2, 6);
    run.bus.setTension(5);
    run.runTo(4);
    expect(run.bus.tempo()).toBe(150);
  });
});
