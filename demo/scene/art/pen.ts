import { TAU } from '../geometry.js';
import { darker, faded, lighter } from './colour.js';

/** A picture drawn about its feet, with y growing downwards. `turn` runs 0..1 over its frames. */
export interface Drawing {
  /** How far it reaches: to each side, above the feet and below them. */
  reach: readonly [side: number, above: number, below: number];
  frames?: number;
  draw(pen: Pen, turn: number): void;
}

export function oval(x: number, y: number, rx: number, ry: number = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${rx * 2} 0a${rx} ${ry} 0 1 0 ${-rx * 2} 0Z`;
}

export function box(x: number, y: number, width: number, height: number, round = 1): string {
  const [across, down, arc] = [width - round * 2, height - round * 2, `a${round} ${round} 0 0 1`];
  return (
    `M${x + round} ${y}h${across}${arc} ${round} ${round}v${down}${arc} ${-round} ${round}` +
    `h${-across}${arc} ${-round} ${-round}v${-down}${arc} ${round} ${-round}Z`
  );
}

export function wave(turn: number, offset = 0): number {
  return Math.sin((turn + offset) * TAU);
}

/** A canvas kept in main memory: it is painted once and uploaded, so a GPU would only slow it. */
export function createCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser gave no 2D canvas to paint the dungeon on.');
  context.lineJoin = context.lineCap = 'round';
  return context;
}

/** Paints SVG paths in the one style that all the art shares: inked, and lit from the upper left. */
export class Pen {
  readonly context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
  }

  /** An outlined shape with a lit rim and a shaded side `depth` deep. `inside` is clipped to it. */
  solid(outline: string, colour: string, depth = 2.5, inside?: () => void): void {
    this.line(outline, darker(colour, 0.84), 2.4);
    this.flat(outline, colour);
    this.within(outline, () => {
      inside?.();
      this.#crescent(outline, 0.7, 1.2, faded(lighter(colour, 0.7), 0.6));
      this.#crescent(outline, -depth * 0.8, -depth * 0.8, 'rgba(36,20,64,0.32)');
    });
  }

  flat(outline: string, colour: string | CanvasGradient): void {
    this.context.fillStyle = colour;
    this.context.fill(new Path2D(outline));
  }

  line(path: string, colour: string, width = 1): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(new Path2D(path));
  }

  /** An outlined stroke: a limb, a pole, a rope. */
  rod(path: string, colour: string, width: number): void {
    this.line(path, darker(colour, 0.84), width + 2.2);
    this.line(path, darker(colour, 0.2), width);
    this.at(-width * 0.15, -width * 0.15, () => this.line(path, colour, width * 0.6));
  }

  glow(x: number, y: number, radius: number, colour: string, alpha: number, squash = 1): void {
    const gradient = this.context.createRadialGradient(0, 0, 0, 0, 0, radius);
    for (const stop of [0, 0.2, 0.4, 0.6, 0.8, 1]) {
      gradient.addColorStop(stop, faded(colour, alpha * (1 - stop * stop) ** 2));
    }
    this.at(x, y, () => this.flat(oval(0, 0, radius), gradient), 0, 1, squash);
  }

  gradient(line: readonly [number, number, number, number], ...stops: string[]): CanvasGradient {
    const gradient = this.context.createLinearGradient(...line);
    stops.forEach((colour, i) => gradient.addColorStop(i / (stops.length - 1), colour));
    return gradient;
  }

  at(x: number, y: number, draw: () => void, angle = 0, scaleX = 1, scaleY = Math.abs(scaleX)): void {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(angle);
    this.context.scale(scaleX, scaleY);
    draw();
    this.context.restore();
  }

  /** Draws the right half, then its mirror image. */
  both(draw: (side: number) => void): void {
    for (const side of [-1, 1]) this.at(0, 0, () => draw(side), 0, side);
  }

  within(outline: string, draw: () => void): void {
    this.context.save();
    this.context.clip(new Path2D(outline));
    draw();
    this.context.restore();
  }

  #crescent(outline: string, x: number, y: number, colour: string): void {
    const rest = new Path2D('M-999-999H2999V2999H-999Z');
    rest.addPath(new Path2D(outline), { e: x, f: y });
    this.context.fillStyle = colour;
    this.context.fill(rest, 'evenodd');
  }
}
