import { Container } from 'pixi.js';
import { attachPixi } from 'tension-engine/pixi';
import { describe, expect, it } from 'vitest';
import { useClock } from '../support/clock.js';
import { FLAT, flat } from '../support/pictures.js';
import { BACKENDS, busAt, pixelAt, shoot, show, useApp } from '../support/pixi.js';

describe.each(BACKENDS)('on %s', (backend) => {
  it('a light keeps a pool at level 5', async () => {
    useClock();
    const app = await useApp(backend);
    show(app, flat(160, 90, FLAT.grey));
    const torch = app.stage.addChild(new Container({ x: 24, y: 18 }));
    attachPixi(busAt(5), app).addLight(torch, { radius: 0.3 });
    const shot = await shoot(app);
    expect(pixelAt(shot, 0.15, 0.2)[1]).toBeGreaterThan(124);
    expect(pixelAt(shot, 0.15, 0.8)[1]).toBeLessThan(50);
  });
});
