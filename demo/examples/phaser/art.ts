import type Phaser from 'phaser';
import { seeded } from '../common/random.js';

type Brush = CanvasRenderingContext2D;

/** The radius of the paved yard. The world's origin is its centre. */
export const YARD = 236;
const TURN = Math.PI * 2;
const around = (radius: number, turns: number[]): [number, number][] =>
  turns.map((turn) => [radius * Math.cos(turn * TURN), radius * Math.sin(turn * TURN)]);
const GATE_TURNS = [0, 0.25, 0.5, 0.75];
export const GATES = around(YARD + 50, [-0.015, 0.015, 0.24, 0.26, 0.485, 0.515, 0.74, 0.76]);
export const BRAZIERS = around(YARD - 42, [0.125, 0.375, 0.625, 0.875]);

function disc(brush: Brush, x: number, y: number, radius: number, color: string, squash = 1): void {
  brush.fillStyle = color;
  brush.beginPath();
  brush.ellipse(x, y, radius, radius * squash, 0, 0, TURN);
  brush.fill();
}

function glow(brush: Brush, x: number, y: number, radius: number, rgb: string, strength: number): void {
  const gradient = brush.createRadialGradient(x, y, 0, x, y, radius);
  for (let share = 0; share <= 1; share += 0.25)
    gradient.addColorStop(share, `rgb(${rgb} / ${strength * (1 - share) ** 2})`);
  brush.fillStyle = gradient;
  brush.fillRect(x - radius, y - radius, radius * 2, radius * 2);
}

function shape(brush: Brush, color: string, path: string): void {
  brush.fillStyle = color;
  brush.fill(new Path2D(path));
}

/** A ring of stones, with gaps at the gates if it is a wall. */
function ring(brush: Brush, radius: number, width: number, color: () => string, wall = false): void {
  const count = 4 * Math.ceil(radius / 28);
  const joint = 1.2 / radius;
  brush.lineWidth = width - 2.4;
  for (let i = 0; i < count; i++) {
    const turn = (i + (wall ? 0 : radius * 0.37)) / count;
    if (wall && [0, count / 4 - 1].includes(i % (count / 4))) continue;
    brush.strokeStyle = color();
    brush.beginPath();
    brush.arc(0, 0, radius, turn * TURN + joint, (turn + 1 / count) * TURN - joint);
    brush.stroke();
  }
}

function yard(brush: Brush): void {
  const random = seeded(7);
  const stone = (light: number) => (): string => `hsl(${30 + random() * 16} 13% ${light + random() * 9}%)`;
  disc(brush, 0, 0, 600, '#35503a');
  for (let i = 0; i < 2600; i++) {
    const [x, y] = [random() * 960 - 480, random() * 540 - 270];
    shape(brush, `hsl(${95 + random() * 50} 26% ${24 + random() * 14}%)`, `M${x} ${y}l-3-7 4 5 3-8 0 10Z`);
  }
  for (let i = 0; i < 120; i++) {
    brush.save();
    brush.rotate(GATE_TURNS[i % 4]! * TURN);
    brush.fillStyle = stone(36)();
    brush.beginPath();
    brush.roundRect(YARD - 14 + Math.floor(i / 12) * 28 + (i % 3) * 6, (i % 3) * 24 - 35, 25, 21, 4);
    brush.fill();
    brush.restore();
  }
  for (let i = 0; i < 70; i++) {
    const [x, y, size] = [
      (i % 2 ? 1 : -1) * (310 + random() * 190),
      random() * 600 - 300,
      22 + random() * 24,
    ];
    if (Math.abs(y) < 48 + size) continue;
    disc(brush, x + 8, y + 10, size, '#0004');
    for (let leaf = 0; leaf < 26; leaf++) {
      const [spread, lift] = [size * (1.3 - leaf / 36), leaf * 0.3];
      const color = `hsl(${150 - leaf * 1.6} 32% ${17 + leaf * 0.75}%)`;
      disc(
        brush,
        x + (random() - 0.5) * spread - lift,
        y + (random() - 0.5) * spread - lift,
        size / (2 + leaf / 9),
        color,
      );
    }
  }
  disc(brush, 0, 0, YARD + 2, '#3d3a36');
  for (let radius = 41; radius < YARD; radius += 26) ring(brush, radius, 26, stone(radius === 119 ? 33 : 43));
  disc(brush, 0, 0, 27, '#8a7a58');
  ring(brush, 92, 5, () => '#c9a35a');
  ring(brush, YARD - 2, 14, () => '#0004', true);
  ring(brush, YARD + 14, 28, () => '#2b2a2e', true);
  ring(brush, YARD + 14, 22, stone(54), true);
  for (const [x, y] of BRAZIERS) {
    glow(brush, x, y, 150, '255 180 90', 0.6);
    disc(brush, x + 2, y + 10, 16, '#0006', 0.5);
    shape(brush, '#2e2a2c', `M${x - 14} ${y - 9}h28q-2 11-10 13l4 8h-16l4-8q-8-2-10-13`);
  }
}

function hero(brush: Brush): void {
  glow(brush, 15, -22, 40, '255 225 150', 0.7);
  disc(brush, 0, 21, 16, '#0006', 0.35);
  shape(brush, '#1f6f8b', 'M-7-8Q-15 8-16 20Q0 26 14 20Q13 6 7-8Z');
  shape(brush, '#39a0bd', 'M1-8Q0 8 3 23Q9 22 14 20Q13 6 7-8Z');
  shape(brush, '#39a0bd', 'M-10-8Q-13-20-9-28Q10-25 10-9Q0-2-10-8');
  disc(brush, 3, -12, 5.5, '#f6d7b0');
  shape(brush, '#e8b84a', 'M-9-6Q0-1 9-7l1 4Q0 3-10-2Z');
  shape(brush, '#4a3222', 'M14-20h2.5v42H14Z');
  disc(brush, 15, -22, 4.5, '#fff8e0');
}

function wraith(brush: Brush, robe = '#3a2458', eyes = '190 255 240'): void {
  disc(brush, 0, 24, 13, '#0005', 0.3);
  shape(brush, robe, 'M-13-6Q-13-24 1-24T14-6Q14 8 11 18L6 12 1 20-4 12-10 18-12 10-19 14Q-13 4-13-6');
  disc(brush, 3, -11, 8.5, '#0d0816');
  for (const x of [0, 7]) {
    glow(brush, x, -11, 9, eyes, 0.8);
    disc(brush, x, -11, 1.8, `rgb(${eyes})`, 1.3);
  }
}

function brute(brush: Brush): void {
  brush.scale(1.5, 1.45);
  shape(brush, '#e6dcc4', 'M-8-19Q-18-20-16-31Q-13-24-4-23ZM10-19Q20-20 18-31Q15-24 6-23Z');
  wraith(brush, '#58202e', '255 220 130');
}

function flame(brush: Brush): void {
  glow(brush, 0, 4, 30, '255 190 90', 0.9);
  shape(brush, '#ff9a3c', 'M-10 11Q-13 0-5-7Q-4-2-2-3Q-3-12 3-18Q3-8 9-2Q13 5 10 11Z');
  shape(brush, '#fff1b8', 'M-5 11Q-7 3 1-5Q1 1 5 4Q7 8 5 11Z');
}

function spark(brush: Brush): void {
  glow(brush, 0, 0, 16, '255 215 120', 1);
  disc(brush, 0, 0, 3.5, '#fffbe8');
}

/** Width, height and painter. Each paints around its own centre. */
const TEXTURES: Record<string, [number, number, (brush: Brush) => void]> = {
  yard: [960, 540, yard],
  hero: [112, 128, hero],
  wraith: [48, 60, wraith],
  brute: [72, 96, brute],
  flame: [64, 64, flame],
  spark: [32, 32, spark],
};

export function paintTextures(textures: Phaser.Textures.TextureManager): void {
  for (const [key, [width, height, paint]] of Object.entries(TEXTURES)) {
    if (textures.exists(key)) continue;
    const texture = textures.createCanvas(key, width, height)!;
    texture.context.translate(width / 2, height / 2);
    paint(texture.context);
    texture.refresh();
  }
}
