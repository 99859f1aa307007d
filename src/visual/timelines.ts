import { gsap } from 'gsap/gsap-core';
import type { TensionBus } from '../core/bus/bus.js';
import { portOf } from '../core/bus/port.js';
import { tickRealTime } from '../core/bus/real-time.js';
import type { CueName, MoodName } from '../core/declared.js';
import { expectName, expectNumber, expectOptions, expectThat } from '../core/errors.js';
import { expectTimeline, type Scrubbable } from './drive.js';
import { HeardTime } from './look/heard-time.js';
import { type Lighting, type LightSettings, newestSettings } from './look/settings.js';

/** The options of `lockTimeline`. */
export interface LockTimelineOptions {
  /** What one pass of the timeline lasts. Default `beat`. */
  every?: 'beat' | 'bar';
  /** How many of those, from 0.25 to 64. Default 1. */
  count?: number;
  /** Whose `motion` and `latency` settings to honour. Default: those of the bus's newest lighting. */
  lighting?: Pick<Lighting, 'settings'>;
}

/** The options of `playTimeline`. Give either a cue or a mood. */
export interface PlayTimelineOptions {
  /** Each time this cue fires, the timeline plays from its start. */
  cue?: CueName;
  /** The timeline's progress follows this mood's weight, forward and back. */
  mood?: MoodName;
  /** Whose `motion` setting to honour. Default: that of the bus's newest lighting. */
  lighting?: Pick<Lighting, 'settings'>;
}

function settingsReader(
  bus: TensionBus,
  lighting: Pick<Lighting, 'settings'> | undefined,
  call: string,
): () => Readonly<LightSettings> {
  if (lighting === undefined) return newestSettings(bus);
  expectThat(
    lighting?.settings,
    `${call}: lighting`,
    'what attachPixi or another adapter returned',
    lighting,
  );
  return () => lighting.settings;
}

/** Keeps a timeline's progress at what `read` gives: on updates, and on GSAP's ticks for a game that is paused. */
function followProgress(bus: TensionBus, timeline: Scrubbable, call: string, read: () => number): () => void {
  const port = portOf(bus, call);
  let applied = Number.NaN;
  const apply = (): void => {
    const progress = read();
    if (progress !== applied) timeline.progress((applied = progress));
  };
  const tick = (): void => {
    tickRealTime(port);
    apply();
  };
  timeline.pause();
  apply();
  if (port.disposed) return () => {};
  gsap.ticker.add(tick);
  const stopFrames = bus.on('frame', apply);
  const stop = (): void => {
    gsap.ticker.remove(tick);
    stopFrames();
    withdraw();
  };
  const withdraw = port.onDispose(stop);
  return stop;
}

/**
 * Loops a GSAP timeline in time with the music: it starts on each heard beat or bar and ends on the next, at any
 * tempo. With the `motion` setting off it rests at its end. Returns the function that stops. Not flash-limited.
 */
export function lockTimeline(
  bus: TensionBus,
  timeline: Scrubbable,
  options: LockTimelineOptions = {},
): () => void {
  const call = 'lockTimeline';
  portOf(bus, call);
  expectTimeline(timeline, call);
  expectOptions(options, call, ['every', 'count', 'lighting']);
  const { every = 'beat', count = 1 } = options;
  expectThat(every === 'beat' || every === 'bar', `${call}: every`, 'beat or bar', every);
  expectNumber(count, `${call}: count`, 0.25, 64);
  const settings = settingsReader(bus, options.lighting, call);
  const heard = new HeardTime();
  return followProgress(bus, timeline, call, () => {
    const { motion, latency } = settings();
    heard.read(bus, performance.now() / 1000, latency);
    const passes = heard[every] / count;
    return motion ? passes - Math.floor(passes) : 1;
  });
}

/**
 * Plays a GSAP timeline when a cue fires, or moves it with a mood's weight. With the `motion` setting off it jumps
 * to its end instead, and back when the mood ends. Returns the function that stops. Not flash-limited.
 */
export function playTimeline(
  bus: TensionBus,
  timeline: Scrubbable & { restart(): unknown },
  options: PlayTimelineOptions,
): () => void {
  const call = 'playTimeline';
  portOf(bus, call);
  expectTimeline(timeline, call);
  expectOptions(options, call, ['cue', 'mood', 'lighting']);
  const { cue, mood } = options;
  expectThat(
    (cue === undefined) !== (mood === undefined),
    `${call}: options`,
    'either a cue or a mood',
    options,
  );
  const settings = settingsReader(bus, options.lighting, call);
  if (mood !== undefined) {
    expectName(mood, `${call}: mood`);
    const known = Object.keys(bus.profile.moods);
    // Reported and not thrown, since a later profile may bring it.
    if (!known.includes(mood)) {
      const message = `${call}: the profile has no mood "${mood}". It has ${known.join(', ')}.`;
      portOf(bus, call).report(`mood ${mood}`, new Error(message));
    }
    return followProgress(bus, timeline, call, () => {
      const weights: Readonly<Record<string, number>> = bus.frame.moods;
      const weight = Object.hasOwn(weights, mood) ? weights[mood]! : 0;
      return settings().motion ? weight : Math.round(weight);
    });
  }
  expectName(cue, `${call}: cue`);
  expectThat(
    typeof timeline.restart === 'function',
    `${call}: timeline`,
    'a GSAP timeline or tween',
    timeline,
  );
  timeline.pause();
  return bus.on('cue', (name) => {
    if (name !== cue) return;
    timeline.restart();
    if (!settings().motion) timeline.progress(1);
  });
}
