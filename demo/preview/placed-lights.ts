import type { Lighting } from 'tension-engine/visual';
import { sameJson } from '../base/path.js';

/** A light that the visitor has put on the picture, at shares of its width and height. */
export interface PlacedLight {
  x: number;
  y: number;
  radius: number;
  color: string;
  intensity: number;
  flicker: number;
  /** The dark closes in around it. */
  focus?: true;
}

type Options = Omit<PlacedLight, 'x' | 'y' | 'focus'>;

interface Shown {
  target: { x: number; y: number };
  options: Options;
  handle: ReturnType<Lighting['addLight']>;
}

/** Keeps a lighting's lights the same as a list. A light that is only moved is followed, and not made again. */
export class PlacedLights {
  readonly #lighting: Lighting;
  readonly #shown: Shown[] = [];
  #focus: Shown | undefined;

  constructor(lighting: Lighting) {
    this.#lighting = lighting;
  }

  show(lights: readonly PlacedLight[]): void {
    for (const { handle } of this.#shown.splice(lights.length)) handle.dispose();
    lights.forEach(({ x, y, focus: _focus, ...options }, i) => {
      const target = { x, y };
      const shown = (this.#shown[i] ??= {
        target,
        options,
        handle: this.#lighting.addLight(target, options),
      });
      Object.assign(shown.target, target);
      if (!sameJson(shown.options, options)) shown.handle.set((shown.options = options));
    });
    const focus = this.#shown[lights.findIndex((light) => light.focus)];
    if (focus !== this.#focus) this.#lighting.focus(focus?.target ?? null);
    this.#focus = focus;
  }
}
