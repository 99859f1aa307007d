import type { JSX } from 'preact';

const PATHS = {
  undo: 'M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7',
  redo: 'm10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9',
  open: 'M8 10V2.5m-3 3 3-3 3 3M2.5 10v3.5h11V10',
  save: 'M8 2.5V10M5 7l3 3 3-3m-8.5 3v3.5h11V10',
  link: 'm6.5 9.5 3-3M7 4.5l1-1A3.2 3.2 0 0 1 12.5 8l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1',
  copy: 'M5.5 5.5h8v8h-8zm-3 5v-8h8',
  close: 'm4 4 8 8m0-8-8 8',
  remove: 'M3 4.5h10M6.5 4.5v-2h3v2m-5 0 .5 9h6l.5-9',
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10m-4-4 4 4 4-4',
  add: 'M8 3v10M3 8h10',
  reset: 'M3 3v3.5h3.5M3.3 6.5A5 5 0 1 1 3.5 10',
  history: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2m0 3v3.2l2.2 1.3',
  expand: 'm4.5 6.5 3.5 3.5 3.5-3.5',
  play: 'M5 3v10l8-5z',
  pause: 'M5.5 3.5v9m5-9v9',
  sound: 'M2 6v4h2.5L8 13V3L4.5 6zm8.5 0a3 3 0 0 1 0 4m2-6a5.8 5.8 0 0 1 0 8',
  flash: 'M9 1.5 3.5 9H8l-1 5.5L12.5 7H8z',
  motion: 'M1.5 8c1.5-5 3-5 4.3 0s3 5 4.4 0 2.8-5 4.3 0',
  outward: 'M5 11 11 5M6 5h5v5',
  dice: 'M2.5 2.5h11v11h-11zm3 3h.01M8 8h.01m2.49 2.5h.01',
  check: 'm3 8.5 3.5 3.5L13 4.5',
  warning: 'M8 2 1.5 13.5h13zm0 4.5v3m0 2v.01',
  split: 'M6 5 3 8l3 3m4-6 3 3-3 3',
  note: 'M6 12V3.5l7-1.5v8.5M6 12a1.8 1.8 0 1 1-3.6 0A1.8 1.8 0 0 1 6 12m7-1.5a1.8 1.8 0 1 1-3.6 0 1.8 1.8 0 0 1 3.6 0',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
