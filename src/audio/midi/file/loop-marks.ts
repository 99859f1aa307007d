import { eventsOf, textOf, type TimedFile } from './events.js';

/** In ticks. */
export interface LoopMarks {
  readonly start: number | undefined;
  readonly end: number | undefined;
}

const START_TEXT = /^(loop[\s_-]*(start|begin|point)?|(start|begin)[\s_-]*loop|\[)$/i;
const END_TEXT = /^(loop[\s_-]*end|end[\s_-]*loop|\])$/i;

/** The loop, by the first convention that the file uses. */
export function findLoopMarks(file: TimedFile): LoopMarks {
  const texts = (['marker', 'cuePoint', 'text'] as const).flatMap((type) => eventsOf(file, type));
  const textAt = (pattern: RegExp): number | undefined =>
    texts.find((event) => pattern.test(textOf(event)))?.ticks;
  const controllers = eventsOf(file, 'controller');
  const sent = (number: number): typeof controllers =>
    controllers.filter((it) => it.controllerType === number);
  const firstAt = (number: number): number | undefined => sent(number)[0]?.ticks;

  const [at110, at111] = [firstAt(110), sent(111).at(-1)?.ticks];
  const [breath, foot] = [sent(2), sent(4)];
  const isLoneZero = (events: typeof controllers): boolean =>
    events.every(({ value, ticks }) => value === 0 && ticks === events[0]!.ticks);
  const ifRising = (start = Infinity, end = 0): LoopMarks | false => start < end && { start, end };
  const conventions: (LoopMarks | false)[] = [
    { start: textAt(START_TEXT), end: textAt(END_TEXT) },
    // EMIDI's loop of the whole file, then its loop of one track, which XMI has too.
    { start: firstAt(118), end: firstAt(119) },
    { start: firstAt(116), end: firstAt(117) },
    // HMI. In EMIDI these two name sound cards, at the head of a track.
    ifRising(at110, at111),
    // RPG Maker.
    at110 === undefined && { start: firstAt(111), end: undefined },
    // Touhou. Used as breath and foot controllers, these would move.
    isLoneZero(breath) && isLoneZero(foot) && ifRising(breath[0]?.ticks, foot[0]?.ticks),
  ];
  const used = conventions.filter((marks) => marks !== false);
  return used.find(({ start, end }) => (start ?? end) !== undefined) ?? { start: undefined, end: undefined };
}
