import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { diffProfile, parseProfile, TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { run, watchedBus } from '../support/bus.js';
import { checkReader, hostileJson } from '../support/hostile.js';

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
const fixture = read('../fixtures/v1/profile.json');
const matchesSchema = new Ajv({ strict: false }).compile(read('../../schemas/profile.json'));

function isDeeplyFrozen(value) {
  return (
    typeof value !== 'object' ||
    !value ||
    (Object.isFrozen(value) && Object.values(value).every(isDeeplyFrozen))
  );
}

const MISTAKES = [
  [
    {
      bpm: [
        [0, 60],
        [1, 999],
      ],
    },
    'profile.bpm[1][1]: expected a number from 30 to 240, received 999',
  ],
  [{ glide: { rise: 'fast' } }, 'profile.glide.rise: expected a number from 0 to 600, received "fast"'],
  [
    { glide: { rize: 1 } },
    'profile.glide.rize: unknown field; expected an object with the fields rise, fall',
  ],
  [{ visual: { tint: [[0, 'red']] } }, 'profile.visual.tint[0][1]: expected a colour'],
  [{ audio: { stingers: { door: {} } } }, 'profile.audio.stingers.door.sound: missing'],
  [{ version: 2 }, 'version 2 is newer than this release'],
  [[], 'profile: expected an object, received a list of 0'],
];

describe('a profile', () => {
  it('changes what it names and keeps the rest', () => {
    const { bus } = watchedBus({
      profile: {
        bpm: [
          [0, 80],
          [1, 120],
        ],
        mechanics: { tense: { enemies: { max: 9 }, fog: { density: 0.4 } } },
      },
    });
    bus.setTension(3);
    expect(run(bus, 2)).toMatchObject({
      bpm: 104,
      mechanics: { difficulty: 'high', enemies: { min: 4, max: 9 }, fog: { density: 0.4 } },
    });
    bus.replaceProfile({});
    expect(bus.update(0)).toMatchObject({ bpm: 120, room: { mechanics: { enemies: { max: 6 } } } });
  });

  it('names room types in any case', () => {
    const bus = new TensionBus({ profile: { rooms: { shop: { ceiling: 0.3 }, Library: { ceiling: 0.6 } } } });
    expect(['SHOP', 'library'].map((type) => (bus.setTension(5, type), run(bus, 2).value))).toEqual([
      0.3, 0.6,
    ]);
  });

  it('is a frozen copy, with the defaults of new entries filled in', () => {
    const input = { bpm: [[0, 70]], audio: { stingers: { door: { sound: 'hit' } } } };
    const profile = parseProfile(input);
    input.bpm[0][1] = 99;
    expect(profile.bpm).toEqual([[0, 70]]);
    expect(profile.audio.stingers.door).toEqual({ sound: 'hit', quantize: 'now', cooldown: 0, gain: 1 });
    expect(isDeeplyFrozen(profile)).toBe(true);
  });

  it('of version 1 opens whole, and is stored as its difference from the defaults', () => {
    const profile = parseProfile(fixture);
    expect(profile).toMatchObject(fixture);
    expect(parseProfile(JSON.stringify(diffProfile(profile)))).toEqual(profile);
    expect(diffProfile({ glide: { rise: 1.5, fall: 2 } })).toEqual({ version: 1, glide: { fall: 2 } });
  });

  it.each([
    ...MISTAKES,
    [
      {
        bpm: [
          [1, 60],
          [0, 90],
        ],
      },
      'profile.bpm: expected points in rising order',
    ],
    [
      { mechanics: { tense: { enemies: { min: 7 } } } },
      'profile.mechanics.tense.enemies: expected min to be no more than max',
    ],
    [
      { mechanics: { tense: { spawn: () => {} } } },
      'profile.mechanics.tense.spawn: expected JSON data, received a function',
    ],
    [{ bpm: Array(200_000).fill([0, 60]) }, 'at most 100000 values'],
    ['{"__proto__": {}}', 'an ordinary field name'],
    ['{"glide": ', 'profile: not valid JSON'],
  ])('with a mistake is refused by path: %#', (input, message) => {
    expect(() => parseProfile(input)).toThrow(message);
  });

  it('that holds itself is refused', () => {
    const row = {};
    row.self = row;
    expect(() => parseProfile({ mechanics: { tense: row } })).toThrow('levels of nesting');
  });

  it('that is damaged runs, or gives a clear error and leaves the bus alone', () => {
    const { bus } = watchedBus();
    let before = bus.profile;
    bus.setTension(4);
    checkReader(hostileJson(fixture), (text) => bus.replaceProfile(text), {
      onResult() {
        const { value, bpm } = bus.update(0.1);
        expect(value >= 0 && value <= 1 && bpm >= 30 && bpm <= 240).toBe(true);
        expect(matchesSchema(bus.profile)).toBe(true);
        before = bus.profile;
      },
      onError: () => expect(bus.profile).toBe(before),
      runs: 600,
    });
  });
});

describe("the profile's JSON Schema", () => {
  it('accepts whole and partial profiles', () => {
    const partial = {
      audio: { stingers: { boss: { gain: 0.5 }, hit: null } },
      mechanics: { tense: { enemies: { max: 9 }, fog: 1 } },
    };
    for (const profile of [parseProfile(), fixture, partial, {}]) expect(matchesSchema(profile)).toBe(true);
  });

  it.each(MISTAKES)('refuses what the library refuses: %#', (input) => {
    expect(matchesSchema(input)).toBe(false);
  });
});
