import { clamp, lerp } from '../../core/math.js';

/** In decibels from a part as it is written. */
export const MARKS: Readonly<Record<string, number>> = { pp: -10, p: -7, mp: -4.5, mf: -2, f: 0, ff: 1.2 };

/** The marks of a passage's `dynamics`, in decibels. */
export function decibelsOf(dynamics: string): number[] {
  return dynamics
    .trim()
    .split(/ +/)
    .map((mark) => MARKS[mark]!);
}

/** What a note's velocity is multiplied by, `share` (0..1) of the way through a passage. */
export function strengthAt(dynamics: string, share: number): number {
  const marks = decibelsOf(dynamics);
  const place = clamp(share) * (marks.length - 1);
  return 10 ** (lerp(marks[Math.floor(place)]!, marks[Math.ceil(place)]!, place % 1) / 20);
}
