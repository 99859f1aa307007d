import fc from 'fast-check';
import { type ProfileInput, TensionBus } from 'tension-engine';
import type {
  Lighting,
  LightOptions,
  LightSettings,
  PointLight,
  PointLightOptions,
} from 'tension-engine/visual';
import { ACCENTS } from '../../../src/core/profile/light.js';
import { randomAt } from '../../../src/core/random.js';
import type { Clock } from './clock.js';
import { FlashChecker, type FlashReport } from './wcag.js';

const CUES = ['boss', 'hit', 'victory', 'defeat', 'reward', 'own'];
const MOODS = ['underwater', 'lowHealth', 'paused'];
/** On the diagonal, where the model has its pixels, and far enough apart that going from one to another is a jump. */
const PLACES = [-0.5, 0, 0.26, 0.5, 1].map((at) => ({ x: at, y: at }));
const EASES = [
  'none',
  'expo.in',
  'expo.out',
  'bounce.out',
  'elastic.out(3, 0.1)',
  'back.inOut(9)',
  'steps(5)',
];

type Act =
  | { kind: 'slam'; levels: number[] }
  | { kind: 'room'; levels: number[] }
  | { kind: 'anticipate'; bars: number; cue: string }
  | { kind: 'cue'; names: string[] }
  | { kind: 'reset' }
  | { kind: 'profile'; profiles: ProfileInput[] }
  | { kind: 'settings'; settings: Partial<LightSettings>[] }
  | { kind: 'mood'; name: string; weights: number[] }
  | { kind: 'pause' }
  /** With `gap`, every other turn leaves the picture unlit. With `early`, the old lighting is disposed last. */
  | { kind: 'reattach'; levels: number[]; gap: boolean; early: boolean }
  | { kind: 'light'; how: 'blink' | 'set' | 'jump' | 'focus'; places: Place[]; styles: PointLightOptions[] };

type Place = { x: number; y: number };

/** Each act repeats at its own period, taking the next item of its list each time. Period 0 is every frame. */
export interface HostileScript {
  hz: number;
  /** How unevenly the frames come, 0..1. */
  jitter: number;
  /** Game seconds to a real second. */
  speed: number;
  quality: LightOptions['quality'];
  profile: ProfileInput;
  acts: (Act & { period: number; start: number })[];
}

/** One adapter, drawing one still picture. */
export interface Rig {
  width: number;
  height: number;
  attach(bus: TensionBus, options: LightOptions): Lighting | Promise<Lighting>;
  /** Renders a frame and returns it as opaque RGBA, either way up. */
  draw(): ArrayLike<number> | Promise<ArrayLike<number>>;
}

/** Mostly the two ends, where the harm is. */
function span(min: number, max: number): fc.Arbitrary<number> {
  const between = fc.integer({ min: 1, max: 99 }).map((share) => min + ((max - min) * share) / 100);
  return fc.oneof(fc.constant(min), fc.constant(max), between);
}

function zigzag<Output>(output: fc.Arbitrary<Output>): fc.Arbitrary<[number, Output][]> {
  return fc
    .array(output, { minLength: 1, maxLength: 9 })
    .map((outputs) => outputs.map((point, i) => [i / Math.max(1, outputs.length - 1), point]));
}

function some<Fields extends object>(fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> }) {
  return fc.record(fields, { requiredKeys: [] });
}

function each<Value>(
  keys: readonly string[],
  value: fc.Arbitrary<Value>,
): Record<string, fc.Arbitrary<Value>> {
  return Object.fromEntries(keys.map((key) => [key, value]));
}

const share = span(0, 1);
const color = fc.oneof(
  fc.constantFrom('#ffffff', '#000000', '#ff0000', '#00ff00', '#0000ff', '#00ffff', '#ff00ff'),
  fc.integer({ min: 0, max: 0xffffff }).map((bits) => `#${bits.toString(16).padStart(6, '0')}`),
);

function hostileVisuals() {
  const envelope = {
    color,
    attack: span(0.05, 0.4),
    release: span(0.2, 1.5),
    ease: fc.constantFrom(...EASES),
  };
  const numbers = ['saturation', 'highlights', 'vignette', 'vignetteReach', 'pulse', 'grain', 'aberration'];
  const cue = fc.record(
    { ...each(['flash', 'dim', ...ACCENTS], share), ...envelope },
    { requiredKeys: ['attack', 'release'] },
  );
  return some({
    brightness: zigzag(span(0.2, 1.4)),
    ...each(['tint', 'vignetteColor'], zigzag(color)),
    ...each([...numbers, 'wash', 'shadowTint'], zigzag(share)),
    lightRadius: zigzag(span(0, 2)),
    flash: fc.record({ strength: zigzag(share), every: fc.constant(3), ...envelope }),
    anticipation: fc.record({ dim: share, flash: share }),
    accents: some(each(ACCENTS, zigzag(share))),
    cues: some(each(CUES, cue)),
  });
}

export function hostileProfiles(): fc.Arbitrary<ProfileInput> {
  const mood = fc.record({
    fade: fc.constantFrom(0, 0, 0.1),
    profile: some({ visual: hostileVisuals() }),
    modify: some({
      brightness: span(0, 2),
      saturation: span(0, 2),
      tint: color,
      vignette: span(-1, 1),
      tempo: span(0.25, 4),
    }),
  });
  return fc.record({
    glide: fc.constantFrom({ rise: 0, fall: 0 }, { rise: 0, fall: 0 }, { rise: 0.4, fall: 0.4 }, {}),
    visual: hostileVisuals(),
    moods: some(each(MOODS, mood)),
  }) as fc.Arbitrary<ProfileInput>;
}

/** `rates` narrows the frame rates, for adapters whose frames are dear. */
export function hostileScripts(rates = [30, 50, 60, 90, 144, 240]): fc.Arbitrary<HostileScript> {
  const list = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { minLength: 2, maxLength: 4 });
  const levels = fc.oneof(fc.constant([1, 5]), list(span(1, 5)));
  const settings = some({
    intensity: span(0, 1),
    flashes: fc.boolean(),
    motion: fc.boolean(),
    minBrightness: span(0, 1),
    latency: span(-0.25, 1),
  });
  const act: fc.Arbitrary<Act> = fc.oneof(
    { weight: 3, arbitrary: fc.record({ kind: fc.constant('slam'), levels }) },
    { weight: 3, arbitrary: fc.record({ kind: fc.constant('cue'), names: list(fc.constantFrom(...CUES)) }) },
    fc.record({ kind: fc.constant('room'), levels }),
    fc.record({
      kind: fc.constant('anticipate'),
      bars: fc.constantFrom(0.5, 1),
      cue: fc.constantFrom(...CUES),
    }),
    fc.record({ kind: fc.constant('reset') }),
    fc.record({ kind: fc.constant('profile'), profiles: list(hostileProfiles()) }),
    fc.record({ kind: fc.constant('settings'), settings: list(settings) }),
    fc.record({ kind: fc.constant('pause') }),
    {
      weight: 2,
      arbitrary: fc.record({
        kind: fc.constant('mood'),
        name: fc.constantFrom(...MOODS),
        weights: fc.oneof(fc.constant([1, 0]), list(share)),
      }),
    },
    {
      weight: 2,
      arbitrary: fc.record({ kind: fc.constant('reattach'), levels, gap: fc.boolean(), early: fc.boolean() }),
    },
    {
      weight: 4,
      arbitrary: fc.record({
        kind: fc.constant('light'),
        how: fc.constantFrom('blink', 'set', 'jump', 'focus'),
        places: list(fc.constantFrom(...PLACES)),
        styles: list(
          fc.record({
            radius: span(0.2, 1),
            color,
            intensity: fc.oneof(fc.constant(1), share),
            flicker: share,
          }),
        ),
      }),
    },
  );
  const timing = fc.record({
    period: fc
      .oneof(fc.constant(0), fc.integer({ min: 2, max: 60 }), fc.integer({ min: 20, max: 200 }))
      .map((n) => n / 100),
    start: fc.integer({ min: 0, max: 150 }).map((n) => n / 100),
  });
  return fc.noBias(
    fc.record({
      hz: fc.constantFrom(...rates),
      jitter: fc.constantFrom(0, 0, 0.9),
      speed: fc.constantFrom(1, 1, 4, 30),
      quality: fc.constantFrom('medium', 'high', 'high', 'low'),
      profile: fc.oneof(
        { weight: 3, arbitrary: hostileProfiles() },
        fc.constant({ glide: { rise: 0, fall: 0 } }),
      ),
      acts: fc.array(
        fc.tuple(act, timing).map(([what, when]) => ({ ...what, ...when })),
        { minLength: 1, maxLength: 5 },
      ),
    }),
  );
}

/** A script with no surprises, to build on: `{ ...steady(), acts: [...] }`. It stays at level 5. */
export function steady(hz = 60): HostileScript {
  const acts: HostileScript['acts'] = [{ kind: 'slam', levels: [5], period: Infinity, start: 0 }];
  return { hz, jitter: 0, speed: 1, quality: 'high', profile: { glide: { rise: 0, fall: 0 } }, acts };
}

/** What the acts work on. Each light belongs to one act, and lasts as long as its lighting. */
interface Game {
  bus: TensionBus;
  lighting: Lighting;
  lights: Map<Act, { place: Place; handle: PointLight }>;
  attach(): Promise<void>;
}

function performLight(
  act: Act & { kind: 'light' },
  place: Place,
  style: PointLightOptions,
  game: Game,
): void {
  const light = game.lights.get(act);
  if (act.how === 'focus') game.lighting.focus(place);
  else if (!light) {
    const own = { ...place };
    game.lights.set(act, { place: own, handle: game.lighting.addLight(own, style) });
  } else if (act.how === 'set') light.handle.set(style);
  else if (act.how === 'jump') Object.assign(light.place, place);
  else {
    light.handle.dispose();
    game.lights.delete(act);
  }
}

async function perform(act: Act, turn: number, game: Game): Promise<void> {
  const { bus, lighting } = game;
  const next = <Item>(items: Item[]): Item => items[turn % items.length]!;
  if (act.kind === 'reattach') {
    bus.override(next(act.levels));
    if (!act.early) lighting.dispose();
    if (!act.gap || turn % 2) await game.attach();
    lighting.dispose();
  } else if (act.kind === 'light') performLight(act, next(act.places), next(act.styles), game);
  else if (act.kind === 'mood') bus.setMood(act.name, next(act.weights));
  else if (act.kind === 'pause') bus[bus.paused ? 'resume' : 'pause']();
  else if (act.kind === 'slam') bus.override(next(act.levels));
  else if (act.kind === 'room') bus.setTension(next(act.levels), next(['BOSS', 'SHOP', 'COMBAT']));
  else if (act.kind === 'cue') bus.cue(next(act.names), { x: randomAt(turn, 1), y: randomAt(turn, 2) });
  else if (act.kind === 'reset') bus.reset();
  else if (act.kind === 'profile') bus.replaceProfile(next(act.profiles));
  else if (act.kind === 'settings') lighting.set(next(act.settings));
  else if (!bus.anticipation) bus.anticipate(next([5, 1]), 'BOSS', { bars: act.bars, cue: act.cue });
}

/** Plays a script through a rig on a stepped clock (see `useClock`), and checks every frame's pixels. */
export async function runHostile(
  script: HostileScript,
  rig: Rig,
  clock: Clock,
  seconds = 4,
): Promise<FlashReport> {
  const bus = new TensionBus({ profile: script.profile });
  // Reports of misuse are expected: this is misuse.
  bus.on('error', () => {});
  const game = {
    bus,
    lights: new Map(),
    async attach() {
      game.lighting = await rig.attach(bus, { quality: script.quality, flashes: true, motion: true });
      game.lights.clear();
    },
  } as Game;
  // The canvas forgets the script before.
  clock.advance(5);
  await game.attach();
  const checker = new FlashChecker(rig.width, rig.height);
  const turns = script.acts.map(() => 0);
  try {
    for (let time = 0, frame = 0; time < seconds; frame++) {
      for (const [i, act] of script.acts.entries()) {
        const due = turns[i] === 0 ? act.start : act.start + turns[i]! * act.period;
        if (time >= due) await perform(act, turns[i]!++, game);
      }
      const delta = (1 + script.jitter * (2 * randomAt(frame) - 1)) / script.hz;
      time += delta;
      clock.advance(delta);
      bus.update(delta * script.speed);
      const pixels = rig.draw();
      checker.add(time, pixels instanceof Promise ? await pixels : pixels);
    }
  } finally {
    bus.dispose();
  }
  return checker.report;
}
