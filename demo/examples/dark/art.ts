import type Phaser from 'phaser';
import { seeded } from '../common/random.js';

/** In pixels of the art. The camera shows each three times as large. */
export const TILE = 16;

/** `#` is a wall, `T` a wall with a torch, `o` a tomb, `s` where a skeleton stands, and a space the void. */
export const MAP = [
  '                    ',
  ' ##T####T##   ###T# ',
  ' #........#   #...# ',
  ' #.o.s..o.##T##.s.# ',
  ' #................# ',
  ' #................# ',
  ' #.o....o.##..#.o.# ',
  ' #..s.....##..#...# ',
  ' ###########.s##### ',
  '           ####     ',
  '                    ',
];

/** The middle of each tile of one kind. */
export function placesOf(kind: string): { x: number; y: number }[] {
  return MAP.flatMap((row, y) =>
    row.split('').flatMap((tile, x) => (tile === kind ? { x: (x + 0.5) * TILE, y: (y + 0.5) * TILE } : [])),
  );
}

const COLORS: Record<string, string> = {
  w: '#d8d0b8',
  g: '#7c7868',
  k: '#14100c',
  b: '#4068b0',
  d: '#28406c',
  f: '#e8b088',
  m: '#a8b0c0',
  r: '#e85820',
  y: '#ffc050',
  W: '#fff4c8',
  t: '#604020',
};

// oxfmt-ignore
const SPRITES = {
  hero: ['  mmmm  ', ' mmmmmm ', ' mkffkm ', '  ffff y', ' bbbbbbW', 'fbbdbbft', ' bbdbb t', ' tttttt ', ' dd  dd ', ' tt  tt '],
  skeleton: ['  wwww  ', ' wwwwww ', ' wkwwkw ', '  wggw m', '   ww  m', ' wwggwwm', 'w wwww w', '  gwwg  ', '  w  w  ', ' ww  ww '],
  torch: ['  r  ', ' ryr ', 'ryWyr', 'ryWyr', ' ggg ', '  t  ', '  t  '],
};

type Fill = (color: string, x: number, y: number, width: number, height: number) => void;

function paint(
  textures: Phaser.Textures.TextureManager,
  key: string,
  size: number[],
  draw: (fill: Fill) => void,
): void {
  const texture = textures.createCanvas(key, size[0], size[1])!;
  draw((color, ...box) => {
    texture.context.fillStyle = color;
    texture.context.fillRect(...box);
  });
  texture.refresh();
}

function paintRooms(fill: Fill): void {
  const random = seeded(7);
  const stone = (lightness: number, hue = 30): string => `hsl(${hue} 7% ${lightness + 6 * random()}%)`;
  const isFloor = (x: number, y: number): boolean => /[.os]/.test(MAP[y]?.[x] ?? '');
  for (const [row, tiles] of MAP.entries()) {
    for (const [column, tile] of tiles.split('').entries()) {
      if (tile === ' ') continue;
      const [x, y] = [column * TILE, row * TILE];
      fill('#242220', x, y, TILE, TILE);
      if (isFloor(column, row)) {
        for (let slab = 0; slab < 4; slab++) fill(stone(24), x + 8 * (slab % 2), y + 8 * (slab >> 1), 7, 7);
        if (random() < 0.4) fill('#48583a', x + Math.floor(12 * random()), y + 7, 4, 1);
        if (!isFloor(column, row - 1)) fill('#00000070', x, y, TILE, 3);
      } else if (isFloor(column, row + 1)) {
        for (let course = 1; course < 4; course++)
          for (const left of course % 2 ? [0, 8] : [-4, 4, 12]) {
            const from = Math.max(0, left);
            fill(stone(38, 220), x + from, y + 4 * course, Math.min(TILE, left + 7) - from, 3);
          }
        fill(stone(54, 220), x, y, TILE - 1, 4);
      } else {
        for (const top of [0, 8]) fill(stone(48, 220), x, y + top, TILE - 1, 7);
      }
      if (tile !== 'o') continue;
      fill('#383634', x + 2, y + 2, 12, 14);
      fill(stone(55), x + 2, y, 12, 13);
      fill('#585450', x + 7, y + 2, 2, 9);
      fill('#585450', x + 5, y + 4, 6, 2);
    }
  }
}

export function paintTextures(textures: Phaser.Textures.TextureManager): void {
  paint(textures, 'rooms', [MAP[0]!.length * TILE, MAP.length * TILE], paintRooms);
  for (const [key, rows] of Object.entries(SPRITES)) {
    paint(textures, key, [rows[0]!.length, rows.length], (fill) => {
      for (const [y, row] of rows.entries())
        for (const [x, code] of row.split('').entries()) if (code !== ' ') fill(COLORS[code]!, x, y, 1, 1);
    });
  }
}
