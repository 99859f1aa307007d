import { LEVEL_NAMES } from 'tension-engine';

/** `very-high`, `godRays` and `BOSS` as `Very high`, `God rays` and `Boss`. */
export function words(name: string): string {
  const spaced = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('-', ' ')
    .toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function levelName(level: number): string {
  return words(LEVEL_NAMES[Math.round(level) - 1] ?? '');
}

/** Seconds as `3:07`. */
export function clock(seconds: number): string {
  const whole = Math.floor(seconds + 1e-6);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Rounds without leaving float dust such as 0.30000000000000004 in an exported file. */
export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toFixed(6));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

const MOST_LISTED = 20;

/** As many of the names as a message has room for. */
export function listed(names: readonly string[], between = ', '): string {
  const more = names.length - MOST_LISTED;
  return names.slice(0, MOST_LISTED).join(between) + (more > 0 ? `, and ${more} more` : '');
}
