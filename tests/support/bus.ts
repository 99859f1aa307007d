import fc from 'fast-check';
import { TensionBus } from 'tension-engine';

/** Updates the bus for a while and returns the last frame. */
export function run(bus, seconds, hz = 60) {
  for (let i = 0; i < Math.round(seconds * hz); i++) bus.update(1 / hz);
  return bus.frame;
}

/** A bus whose errors are kept, as messages. */
export function watchedBus(options?) {
  const bus = new TensionBus(options);
  const errors = [];
  bus.on('error', (error) => errors.push(error.message));
  return { bus, errors };
}

const share = fc.double({ min: 0, max: 1, noNaN: true });
const level = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.double({ min: 1, max: 5, noNaN: true }));
const room = fc.constantFrom('COMBAT', 'boss', 'Shop', 'REST', 'crypt', 'constructor');
const name = fc.constantFrom('a', 'b', 'c', 'constructor', '__proto__');
const wild = fc.oneof({ weight: 8, arbitrary: share }, { weight: 1, arbitrary: fc.double() });
const rate = fc.option(fc.record({ decayRate: fc.constantFrom(0, 0.02, 0.5, 20, null) }), { nil: undefined });
const player = fc.record(
  {
    health: fc.oneof(wild, fc.constantFrom(0.3, 0.299_999_99, 30, 29.999_999)),
    maxHealth: fc.constantFrom(1, 100, 1e-7, 0),
    resources: wild,
    killStreak: fc.nat(9),
    timeInRoom: fc.constantFrom(0, 60, 60.000_001, 1e12),
  },
  { requiredKeys: [] },
);
const profile = fc.constantFrom(
  {},
  { glide: { rise: 0, fall: 0 } },
  { glide: { rise: 0.2, fall: 9 }, bpm: [[0, 80] as const, [1, 200] as const] },
  { rooms: { crypt: { ceiling: 0.5, cue: 'hit' } }, player: { lowResources: { below: 0.9, factor: 9 } } },
);

const call = (method, ...args) => fc.tuple(fc.constant(method), ...args);

/** One well-formed public call, as `[method, ...arguments]`. Its per-frame numbers may be anything. */
export const busCall = fc.oneof(
  { weight: 12, arbitrary: call('update', fc.oneof(fc.constantFrom(1 / 60, 0.1, 1, 3, 0, -1, NaN), share)) },
  { weight: 2, arbitrary: call('setTension', level, room) },
  { weight: 2, arbitrary: call('addSource', name, wild, rate) },
  { weight: 2, arbitrary: call('impulse', name, wild) },
  { weight: 2, arbitrary: call('setPlayer', player) },
  call('setBaseline', level),
  call('override', fc.option(level, { freq: 2 })),
  call('removeSource', name),
  call(
    'bind',
    name,
    wild.map((amount) => () => amount),
  ),
  call('cue', fc.constantFrom('hit', 'boss', 'victory', 'constructor', 'unmapped')),
  call('anticipate', level, room, fc.record({ bars: fc.constantFrom(0.5, 1, 2) })),
  call('setProfile', profile),
  call('replaceProfile', profile),
  call('reset'),
  call('rewind'),
);

/** Two biomes that change all that a mood can, for the calls below. */
// prettier-ignore
export const MOODY_PROFILE = {
  curves: { speed: [[0, 100], [1, 200]] },
  moods: {
    cave: {
      group: 'biome',
      profile: {
        bpm: [[0, 50], [1, 130]], glide: { rise: 0.5 }, curves: { speed: [[0, 0]] }, audio: { style: 'horror' },
        rooms: { crypt: { ceiling: 0.6, cue: 'reward' } }, mechanics: { normal: { reward: 'gems' } },
      },
    },
    forest: { group: 'biome', fade: 2, profile: { bpm: [[0, 80]], player: { lowHealth: { factor: 2 } } } },
  },
};

const mood = fc.constantFrom('cave', 'forest', 'underwater', 'lowHealth', 'nowhere');
const weight = fc.oneof(fc.constantFrom(0, 1), wild);
const fade = fc.option(fc.record({ fade: fc.constantFrom(0, 0.2, 3) }), { nil: undefined });

/** A `busCall`, or a call about moods and pausing, for a bus with the `MOODY_PROFILE`. */
export const moodyCall = fc.oneof(
  { weight: 12, arbitrary: busCall.filter(([method]) => !method.endsWith('Profile')) },
  { weight: 4, arbitrary: call('setMood', mood, weight, fade) },
  call('pause'),
  { weight: 2, arbitrary: call('resume') },
);

/** Makes a `busCall`. `rewind` restores the snapshot taken at the rewind before it. */
export function perform(bus, [method, ...args], memory: { saved? }) {
  if (method !== 'rewind') return bus[method](...args);
  const now = bus.snapshot();
  bus.restore(memory.saved ?? now);
  memory.saved = JSON.stringify(now);
}
