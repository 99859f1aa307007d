import { Application, Sprite, Texture } from 'pixi.js';
import { TensionBus } from 'tension-engine';
import { attachPixi } from 'tension-engine/pixi';
import { toCanvas } from '../../visual/support/pictures.js';

/** Lights each case's picture with Pixi, and returns how far its worst pixel is from Godot's, and from the unlit one. */
export async function compare(cases, width: number, height: number) {
  const bytesOf = (base64: string) => Uint8ClampedArray.from(atob(base64), (letter) => letter.charCodeAt(0));
  const results: { fromGodot: number; fromUnlit: number }[] = [];
  for (const { profile, level, moods, settings, lights, focus, unlit, lit } of cases) {
    const app = new Application();
    await app.init({ width, height, autoStart: false, preference: 'webgl' });
    app.stage.addChild(new Sprite(Texture.from(toCanvas({ width, height, data: bytesOf(unlit) }))));
    const bus = new TensionBus({ profile });
    bus.setTension(level);
    for (const [name, weight] of Object.entries(moods)) bus.setMood(name, weight as number, { fade: 0 });
    bus.update(5);
    const lighting = attachPixi(bus, app, settings);
    for (const { x, y, ...style } of lights) lighting.addLight({ x, y }, style);
    if (focus) lighting.focus(focus);
    app.render();
    const copy = new OffscreenCanvas(width, height).getContext('2d')!;
    copy.drawImage(app.canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const from = (other: Uint8ClampedArray) =>
      data.reduce((most, code, i) => Math.max(most, Math.abs(code - other[i]!)), 0);
    results.push({ fromGodot: from(bytesOf(lit)), fromUnlit: from(bytesOf(unlit)) });
    bus.dispose();
    app.destroy();
  }
  return results;
}
