import type { Beats } from '../../transport/types.js';
import { barIndexAt, type BarLayout, type SequenceBar } from '../sequence.js';
import { countLeading } from '../sorted.js';

const MAX_BEATS = 20_000;
const MAX_BARS = 10_000;
/** How far a played note may stray over a bar line and still belong to the bar that was meant. */
export const SLACK: Beats = 0.13;
/** A sequencer ends the file where the composer ended the region. Rests longer than this are taken for padding. */
const MAX_CLOSING_BARS = 3;

export interface Metre {
  readonly beat: Beats;
  readonly count: number;
  readonly unit: number;
}

export const COMMON_TIME: Metre = { beat: 0, count: 4, unit: 4 };

/** What decides the bars, in beats from the start of the file. */
export interface Landmarks {
  readonly metres: readonly Metre[];
  readonly firstNote: Beats;
  readonly lastNote: Beats;
  readonly lastNoteEnd: Beats;
  readonly fileEnd: Beats;
  readonly loopStart: Beats | undefined;
  readonly loopEnd: Beats | undefined;
}

/** The transport counts in sixteenths, so that is where a bar line can fall. */
function toStep(beat: Beats): Beats {
  return Math.round(beat * 4) / 4;
}

/** The beat that a listener counts. Eighths go in threes where they divide so. */
export function pulseOf({ count, unit }: Metre): Beats {
  return unit === 8 && count % 3 === 0 ? 1.5 : 1;
}

export function barLengthOf({ count, unit }: Metre): Beats {
  return Math.max(0.25, toStep((count * 4) / unit));
}

type MetredBar = SequenceBar & { readonly metre: Metre };

/** The last pulse takes what is left over, so 7/8 is two, two and three. */
function barOf(start: Beats, beats: Beats, metre: Metre): MetredBar {
  const pulse = pulseOf(metre);
  const whole = Math.max(1, Math.floor(beats / pulse));
  const pulses = Array.from({ length: whole }, (_, i) => (i < whole - 1 ? pulse : beats - pulse * i));
  return { start, beats, metre, pulses };
}

/** A change of metre starts a bar, even in the middle of one. */
function layBars(metres: readonly Metre[], until: Beats): MetredBar[] {
  const bars: MetredBar[] = [];
  for (let start = 0; start <= until; start += bars.at(-1)!.beats) {
    const next = countLeading(metres, (metre) => toStep(metre.beat) <= start);
    const metre = metres[next - 1] ?? COMMON_TIME;
    const beats = Math.min(barLengthOf(metre), toStep(metres[next]?.beat ?? Infinity) - start);
    bars.push(barOf(start, beats, metre));
  }
  return bars;
}

/** Most music goes in phrases of four bars, which settles what the notes leave open. */
function isWholePhrases(bars: number): boolean {
  return bars % 4 === 0;
}

/**
 * Notation programs write a pickup as one short bar. It is told from a change of metre by being half a bar at most and
 * never coming back, or by the last bar being short by just that much.
 */
function opensWithShortBar([first, second, ...rest]: readonly SequenceBar[]): boolean {
  if (!second || rest.slice(0, -1).some((bar) => bar.beats === first!.beats)) return false;
  return first!.beats <= second.beats / 2 || first!.beats + (rest.at(-1)?.beats ?? NaN) === second.beats;
}

/**
 * Sequencers write a pickup as a whole bar that begins with rests. `count` bars are played with that one. It is not a
 * pickup if the phrases need it, as they do when a tune simply comes in late.
 */
function opensAfterRests(bar: SequenceBar, firstNote: Beats, count: number): boolean {
  const rests = firstNote + SLACK - bar.start;
  if (count < 2 || isWholePhrases(count)) return false;
  return rests >= bar.beats / 2 || (rests >= 0.5 && isWholePhrases(count - 1));
}

/** The index of the last bar, for music whose first is `first`. */
function findLastBar(bars: readonly SequenceBar[], first: number, marks: Landmarks): number {
  const { lastNote, fileEnd } = marks;
  const indexAt = (beat: Beats): number => Math.max(first, barIndexAt({ bars }, beat));
  const soundEnd = Math.min(marks.lastNoteEnd, MAX_BEATS);
  const endsPhrase = (index: number): boolean => isWholePhrases(index + 1 - first);
  // A short note a hair before the bar line is still of the bar before it.
  const struck = indexAt(soundEnd > lastNote + 2 * SLACK ? lastNote + SLACK : lastNote);
  const filled = Math.max(struck, indexAt(soundEnd + SLACK) - 1);
  const next = bars[filled + 1];
  const overhang = next ? soundEnd + SLACK - next.start : 0;
  if (overhang > 2 * SLACK && endsPhrase(filled)) return filled;
  // A note that is tied well into a bar that the phrase needs was written so. Any other only rings over.
  const isTied = !!next && overhang >= (endsPhrase(filled + 1) ? 1 : 0.75 * next.beats);
  const last = isTied ? filled + 1 : filled;
  const closing = indexAt(fileEnd - SLACK);
  const endsOnBarLine = Math.abs(bars[closing]!.start + bars[closing]!.beats - fileEnd) < SLACK;
  return endsOnBarLine && closing > last && closing - last <= MAX_CLOSING_BARS ? closing : last;
}

/** The index of the first whole bar, and the length of the pickup before it. */
function findOpening(bars: readonly SequenceBar[], marks: Landmarks): { first: number; pickup: Beats } {
  const { firstNote, lastNote, loopStart, loopEnd } = marks;
  const played = bars.slice(0, barIndexAt({ bars }, Math.max(lastNote, marks.lastNoteEnd - SLACK)) + 1);
  if (firstNote < bars[0]!.beats && opensWithShortBar(played)) return { first: 1, pickup: bars[0]!.beats };
  // General MIDI files often open with an empty bar, for set-up.
  const first = barIndexAt({ bars }, Math.min(firstNote + SLACK, loopStart ?? Infinity));
  const bar = bars[first]!;
  const downbeat = bar.start + bar.beats;
  // Rests that the marks put inside the loop are part of it.
  const loopsOverRests = loopStart === undefined ? loopEnd !== undefined : loopStart <= bar.start;
  if (loopsOverRests || lastNote < downbeat - SLACK) return { first, pickup: 0 };
  const count = findLastBar(bars, first + 1, marks) + 1 - first;
  if (!opensAfterRests(bar, firstNote, count)) return { first, pickup: 0 };
  return { first: first + 1, pickup: Math.ceil((downbeat - firstNote - 0.03) * 4) / 4 };
}

/** Drops the loop marks that lie outside the music, and puts the others on a step. */
function withUsableMarks(marks: Landmarks): Landmarks {
  const { loopStart: start = NaN, loopEnd: end = NaN, firstNote, lastNote } = marks;
  const loopStart = start <= lastNote ? toStep(start) : undefined;
  const endsLater = end <= MAX_BEATS && toStep(end) > Math.max(loopStart ?? 0, firstNote + SLACK);
  return { ...marks, loopStart, loopEnd: endsLater ? toStep(end) : undefined };
}

/** Finds the bars, the pickup and the loop. `origin` is the beat of the file that becomes beat 0. */
export function findBars(landmarks: Landmarks): BarLayout & { origin: Beats } {
  if (landmarks.lastNote > MAX_BEATS) throw new RangeError(`too long: the limit is ${MAX_BEATS} beats`);
  const marks = withUsableMarks(landmarks);
  const { loopStart: markedStart = 0, loopEnd: markedEnd = 0 } = marks;
  const reach = Math.min(Math.max(marks.lastNoteEnd, marks.fileEnd, markedEnd), MAX_BEATS);
  const laid = layBars(marks.metres, reach + 1);
  const { first, pickup } = findOpening(laid, marks);
  const origin = laid[first]!.start;
  const last = laid[findLastBar(laid, first, marks)]!;
  let end = markedEnd > origin ? markedEnd : last.start + last.beats;

  const bars = laid.slice(first).filter((bar) => bar.start < end);
  if (bars.length > MAX_BARS) throw new RangeError(`too long: the limit is ${MAX_BARS} bars`);
  const final = bars.pop()!;
  const repeatsPickup = pickup > 0 && markedStart < origin;
  // The last bar is often written short by the length of the pickup, which completes it on the way round.
  if (repeatsPickup && end - final.start + pickup === bars.at(-1)?.beats) end += pickup;
  bars.push(barOf(final.start, end - final.start, final.metre));

  const loopStart = Math.max(markedStart, origin);
  const split = barIndexAt({ bars }, loopStart);
  const { start, beats, metre } = bars[split]!;
  // A loop that is marked from the middle of a bar starts a bar there.
  if (start < loopStart)
    bars.splice(
      split,
      1,
      barOf(start, loopStart - start, metre),
      barOf(loopStart, start + beats - loopStart, metre),
    );
  return {
    origin,
    pickup,
    repeatsPickup,
    loopStart: loopStart - origin,
    end: end - origin,
    bars: bars.map((bar) => ({ start: bar.start - origin, beats: bar.beats, pulses: bar.pulses })),
  };
}
