import { Application } from 'pixi.js';

/** A Pixi application that its owner sizes and renders. */
export async function createApp(): Promise<Application> {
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
