import { attachPixi } from 'tension-engine/pixi';
import { afterAll } from 'vitest';
import { HEIGHT, readGl, WIDTH } from '../engines/rig.js';
import { itSparesTheShadows } from '../engines/shadows.js';
import { createApp, show } from '../support/pixi.js';

// One app for all, so that each shader is compiled once.
const app = await createApp('webgl');
afterAll(() => app.destroy());

itSparesTheShadows(async () => ({
  attach: (bus, options) => attachPixi(bus, app, options),
  show: (data) => show(app, { width: WIDTH, height: HEIGHT, data }),
  render: () => (app.render(), readGl(app.renderer.gl)),
}));
