import type { Page } from 'playwright';
import { expect } from 'vitest';

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000, interval: 100 });

export interface Seen {
  /** The mean of the middle's three channels, 0..255. */
  brightness: number;
  /** Its mean red less its mean blue. */
  warmth: number;
  /** The mean brightness along the left and right edges. */
  edge: number;
}

/** Measures a screenshot of an element, so it sees what CSS does to the picture too. */
export async function see(page: Page, selector: string): Promise<Seen> {
  const clip = (await page.locator(selector).boundingBox())!;
  const png = await page.screenshot({ clip, fullPage: true });
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const context = new OffscreenCanvas(40, 40).getContext('2d', { willReadFrequently: true })!;
    context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, 40, 40);
    const mean = (x: number, y: number, width: number, height: number, weights: number[]): number =>
      context
        .getImageData(x, y, width, height)
        .data.reduce((sum, byte, i) => sum + byte * (weights[i % 4] ?? 0), 0) /
      (width * height);
    const grey = [1 / 3, 1 / 3, 1 / 3];
    return {
      brightness: mean(8, 8, 24, 24, grey),
      warmth: mean(8, 8, 24, 24, [1, 0, -1]),
      edge: (mean(0, 8, 3, 24, grey) + mean(37, 8, 3, 24, grey)) / 2,
    };
  }, png.toString('base64'));
}

/** Listens to whatever the page connects to the speakers. Add it before the page loads. */
export function watchSound(): void {
  const taps: AnalyserNode[] = [];
  const connect = Reflect.get(AudioNode.prototype, 'connect') as (target: AudioNode) => AudioNode;
  Reflect.set(AudioNode.prototype, 'connect', function (this: AudioNode, ...args: [AudioNode]) {
    if (args[0] instanceof AudioDestinationNode && this.context instanceof AudioContext) {
      taps.push(connect.call(this, this.context.createAnalyser()) as AnalyserNode);
    }
    return connect.apply(this, args);
  });
  const samples = new Float32Array(2048);
  const sounds = (tap: AnalyserNode): boolean => {
    tap.getFloatTimeDomainData(samples);
    return tap.context.state === 'running' && samples.some((sample) => Math.abs(sample) > 0.002);
  };
  Object.assign(window, {
    soundingContexts: () => [...new Set(taps.filter(sounds).map((tap) => tap.context))],
  });
}

export const isSounding = (page: Page): Promise<boolean> => page.evaluate('soundingContexts().length > 0');

/** About ten frames a second. At full rate, software rendering leaves no processor for anything else. */
export function slowFrames(): void {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    const timer = window.setTimeout(() => request((now) => waiting.delete(timer) && callback(now)), 80);
    waiting.add(timer);
    return timer;
  };
  const waiting = new Set<number>();
  window.cancelAnimationFrame = (timer) => void waiting.delete(timer);
}

/** As in a browser with hardware acceleration turned off. Add it before the page loads. */
export function withoutWebGl(): void {
  const getContext = Reflect.get(HTMLCanvasElement.prototype, 'getContext');
  Reflect.set(
    HTMLCanvasElement.prototype,
    'getContext',
    function (this: HTMLCanvasElement, ...args: [string]) {
      return args[0].includes('webg') ? null : Reflect.apply(getContext, this, args);
    },
  );
}
