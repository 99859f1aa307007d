import type { Application, Container } from 'pixi.js';
import type { Frame } from 'tension-engine';
import type { Lighting } from 'tension-engine/visual';
import { clamp } from './geometry.js';
import type { Biome } from './room/biomes.js';
import { layoutRoom, roomSize, type Layout } from './room/layout.js';
import { RoomView } from './room/room-view.js';
import { Skirmish } from './skirmish.js';
import { Sprites } from './sprites.js';

export interface PreviewScene {
  readonly view: Container;
  /** Gives the hero a lantern, and makes lights of the torches. Call it for each new lighting. */
  addLights(lighting: Lighting): void;
  update(seconds: number, frame: Frame): void;
  destroy(): void;
}

/** Square units of room on show. A small screen shows less, so that the figures stay large. */
const AREA = { least: 230_000, most: 350_000 };
/** While the screen is being resized the old room is stretched, and repainted at most this often. */
const REPAINT_SECONDS = 0.3;

/** An animated dungeon room that fills the screen. Its furniture and monsters follow the frame. */
export function createPreviewScene(app: Pick<Application, 'screen' | 'renderer'>): PreviewScene {
  const sprites = new Sprites(app.renderer.resolution > 1 ? 3 : 2);
  const room = new RoomView(sprites);
  const skirmish = new Skirmish(sprites, room);
  let shown: { layout: Layout; type: string; biome: Biome; width: number; height: number } | undefined;
  let sincePaint = 0;
  let destroyed = false;

  function paint(type: string, biome: Biome): NonNullable<typeof shown> {
    const { width, height } = app.screen;
    const layout = layoutRoom(
      type,
      roomSize(app.screen, clamp(width * height, AREA.least, AREA.most)),
      0,
      biome,
    );
    room.build(layout, (width / layout.width) * app.renderer.resolution);
    sincePaint = 0;
    return { layout, type, biome, width, height };
  }

  return {
    view: room.view,
    addLights(lighting) {
      lighting.addLight(room.hero, { radius: 0.34, color: '#ffe0a8', flicker: 0.15 });
      lighting.focus(room.hero);
      room.onLamp((lamp, options) => lighting.addLight(lamp, options));
    },
    update(seconds, frame) {
      if (destroyed) return;
      const step = clamp(seconds || 0, 0, 0.1);
      const { width, height } = app.screen;
      const resized = shown?.width !== width || shown.height !== height;
      sincePaint += step;
      const biome = (frame.moods.caves ?? 0) > 0.5 ? 'caves' : 'keep';
      if (
        shown?.type !== frame.room.type ||
        shown.biome !== biome ||
        (resized && (sincePaint >= REPAINT_SECONDS || step === 0))
      ) {
        shown = paint(frame.room.type, biome);
      }
      const { layout } = shown;
      const scale = Math.max(width / layout.width, height / layout.height);
      room.view.scale.set(scale);
      room.view.position.set((width - layout.width * scale) / 2, (height - layout.height * scale) / 2);
      skirmish.update(step, frame, layout);
      room.update(step, frame.level === 1);
    },
    destroy() {
      if (destroyed) return;
      destroyed = true;
      room.destroy();
      sprites.destroy();
    },
  };
}
