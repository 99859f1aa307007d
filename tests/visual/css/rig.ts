import { attachCss } from 'tension-engine/visual';
import { onTestFinished } from 'vitest';
import { CHART, type Pixels, type Rig, toCanvas } from '../engines/rig.js';

/** Takes over animation frames until the test ends, and returns the function that runs one. */
export function useFrames(): () => void {
  const real = { requestAnimationFrame, cancelAnimationFrame };
  const waiting = new Map<number, FrameRequestCallback>();
  let count = 0;
  window.requestAnimationFrame = (callback) => (waiting.set(++count, callback), count);
  window.cancelAnimationFrame = (request) => void waiting.delete(request);
  onTestFinished(() => void Object.assign(window, real));
  return () => {
    const due = [...waiting.values()];
    waiting.clear();
    for (const callback of due) callback(performance.now());
  };
}

const page = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

/**
 * A canvas under the adapter's layers, blended on a 2D canvas as the page blends them. A screenshot takes too long
 * for thousands of frames, and one test holds this to real screenshots. `ignored` blend modes are drawn as `normal`.
 */
export function composite(canvas: HTMLCanvasElement, ignored: string[] = []): Pixels {
  const { width, height } = canvas;
  Object.assign(page.canvas, { width, height });
  const hosts = [...canvas.parentElement!.querySelectorAll<HTMLElement>(':scope > tension-light')];
  const all = hosts.flatMap((host) => (host.style.display === 'none' ? [] : [...host.shadowRoot!.children]));
  const layers = (all as HTMLElement[]).filter((layer) => !layer.hidden);
  page.drawImage(canvas, 0, 0);
  for (const layer of layers) {
    if (!(layer instanceof HTMLCanvasElement)) continue;
    const mode = layer.style.mixBlendMode;
    page.globalCompositeOperation = (
      ignored.includes(mode) || mode === 'normal' ? 'source-over' : mode
    ) as GlobalCompositeOperation;
    page.drawImage(layer, 0, 0, width, height);
  }
  return page.getImageData(0, 0, width, height).data;
}

export async function cssRig(): Promise<Rig & { canvas: HTMLCanvasElement; parent: HTMLElement }> {
  const parent = document.body.appendChild(document.createElement('div'));
  const canvas = parent.appendChild(toCanvas(CHART));
  canvas.style.display = 'block';
  onTestFinished(() => parent.remove());
  const nextFrame = useFrames();
  return {
    canvas,
    parent,
    attach: (bus, options) => attachCss(bus, canvas, options),
    show: (picture) => void toCanvas(picture, canvas),
    render() {
      nextFrame();
      return composite(canvas);
    },
  };
}
