import type { Frame } from '../core/bus/types.js';
import type { Seconds } from '../core/math.js';

const SAMPLES = 300;
const INTERVAL: Seconds = 0.1;

/** The last 30 seconds of value and stress. */
export class Graph {
  readonly #frames: Frame[] = [];
  #wait: Seconds = 0;

  add(frame: Frame, seconds: Seconds): void {
    this.#wait = Math.min(this.#wait + seconds, SAMPLES * INTERVAL);
    for (; this.#wait >= INTERVAL; this.#wait -= INTERVAL) {
      if (this.#frames.push(frame) > SAMPLES) this.#frames.shift();
    }
  }

  draw(canvas: HTMLCanvasElement, color: string): void {
    const pen = canvas.getContext('2d');
    if (!pen) return;
    const { width, height } = canvas;
    const first = SAMPLES - this.#frames.length;
    const x = (index: number): number => ((first + index) / (SAMPLES - 1)) * width;
    const line = (key: 'value' | 'stress', style: string, thickness: number): void => {
      pen.beginPath();
      this.#frames.forEach((frame, i) => pen.lineTo(x(i), 4 + (1 - frame[key]) * (height - 8)));
      pen.strokeStyle = style;
      pen.lineWidth = thickness;
      pen.stroke();
    };
    pen.clearRect(0, 0, width, height);
    line('stress', '#ffffff80', 1.5);
    line('value', color, 3);
    pen.lineTo(width, height);
    pen.lineTo(x(0), height);
    pen.fillStyle = `${color}26`;
    pen.fill();
  }
}
