import { darker, faded, lighter } from './colour.js';
import { oval, wave, type Drawing, type Pen } from './pen.js';

const ROCK = '#8aa0b4';
export const CAVE_GLOW = '#6ff2e0';

function spike(pen: Pen): void {
  const outline =
    'M-17 4Q-12-14-10-30Q-6-34-6-52Q-3-58-2-84Q1-92 3-82Q5-62 8-50Q9-32 12-26Q13-8 18 4Q0 13-17 4Z';
  pen.solid(outline, ROCK, 5, () => {
    pen.line('M-13-14Q0-7 14-15M-10-32Q0-26 11-31M-6-52Q1-48 8-52', darker(ROCK, 0.35), 1.1);
    pen.line('M-7-4Q-6-20-4-26M-3-36L-1-62', lighter(ROCK, 0.4), 1.4);
  });
}

function stalagmite(pen: Pen): void {
  pen.at(-15, -3, () => spike(pen), -0.06, 0.55);
  pen.at(2, 0, () => spike(pen));
  pen.at(17, 7, () => spike(pen), 0.08, 0.45, 0.36);
}

function boulder(pen: Pen): void {
  pen.solid('M-24 4L-21-18-8-33 11-30 23-14 25 5Q0 16-24 4Z', ROCK, 5, () => {
    pen.flat('M-21-18L-8-33 11-30 14-19-3-12Z', lighter(ROCK, 0.25));
    pen.line('M-3-12L-5 10M14-19L23-12', darker(ROCK, 0.35), 1.1);
    pen.flat(oval(-9, -27, 12, 5) + oval(2, -29, 9, 4), '#4fae98');
  });
  pen.solid('M12 11l2-8 9-2 5 7-4 5Z', ROCK, 2);
}

function toadstool(pen: Pen, cap: string): void {
  pen.solid('M-6 2Q-3-22-5-46H6Q5-20 9 2Q1 7-6 2Z', '#e3ecdc', 3);
  pen.solid(oval(0, -45, 25, 7), lighter(cap, 0.7), 0, () => {
    pen.line('M0-50L-20-41M0-50L-10-38M0-50V-38M0-50L10-38M0-50L20-41', faded(cap, 0.8), 1);
  });
  pen.solid('M-28-46Q-25-72 0-73Q25-72 28-46Q0-54-28-46Z', cap, 3, () => {
    pen.flat(
      oval(-13, -60, 4.5, 3) + oval(3, -66, 4, 2.4) + oval(15, -57, 3.5, 2.6) + oval(0, -56, 2.4),
      '#f4fff8',
    );
  });
}

function glowcap(pen: Pen, turn: number): void {
  const sway = wave(turn) * 0.02;
  pen.glow(0, -48, 38, '#ff9ae0', 0.4);
  pen.at(0, 0, () => toadstool(pen, '#ee6fc8'), sway);
  pen.at(-17, 6, () => toadstool(pen, '#b884f5'), -0.2 - sway, 0.42);
  pen.at(16, 8, () => toadstool(pen, '#ee6fc8'), 0.25 + sway, 0.3);
}

/** A fan of glowing shards about its root. It stands on the floor, and takes the place of a torch on a wall. */
export function shards(pen: Pen): void {
  pen.glow(0, -16, 30, CAVE_GLOW, 0.55);
  for (const [x, angle, size] of [
    [-9, -0.75, 0.6],
    [10, 0.7, 0.7],
    [-4, -0.25, 0.95],
    [3, 0.16, 1.25],
  ] as const) {
    const shard = (): void =>
      pen.solid('M-4 0L-6-22 0-31 6-22 4 0Z', '#c4fff6', 0, () => {
        pen.flat('M0-31L6-22 4 0H1V-21Z', '#3fd0cc');
        pen.line('M-3-20V-8', '#ffffff', 1.2);
      });
    pen.at(x, 0, shard, angle, size);
  }
  pen.solid('M-14 3l3-7 8 1 5-2 9 2 4 6Q0 8-14 3Z', darker(ROCK, 0.25), 2);
}

export const CAVE_PROPS = {
  stalagmite: { reach: [29, 91, 14], draw: stalagmite },
  boulder: { reach: [31, 36, 16], draw: boulder },
  glowcap: { reach: [39, 87, 14], frames: 6, draw: glowcap },
  geode: { reach: [31, 47, 15], draw: shards },
} satisfies Record<string, Drawing>;
