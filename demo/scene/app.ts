import { Application } from 'pixi.js';
import { hasWebGl, NO_WEBGL } from './webgl.js';

/** A Pixi application that its owner sizes and renders. Rejects with an explanation where there is no WebGL. */
export async function createApp(): Promise<Application> {
  // Pixi would fall back to a 2D canvas, and draw neither the room nor its lighting.
  if (!hasWebGl()) throw new Error(NO_WEBGL);
  const app = new Application();
  await app.init({
    width: 16,
    height: 16,
    resolution: Math.min(2, devicePixelRatio),
    background: '#0c0b10',
    autoStart: false,
    eventFeatures: { move: false, globalMove: false, click: false, wheel: false },
  });
  // Pixi turns touch scrolling off, and the picture covers much of a phone's screen.
  app.canvas.style.touchAction = 'auto';
  return app;
}
