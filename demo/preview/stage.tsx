import type { ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { TensionBus } from 'tension-engine';
import type { LightOptions } from 'tension-engine/visual';
import { settings } from '../state/settings.js';
import { useSize } from '../ui/size.js';
import type { Art } from './art.js';
import { everyFrame } from './frames.js';
import { NoPicture } from './no-picture.js';
import type { Picture } from './picture.js';
import type { PlacedLight } from './placed-lights.js';
import './preview.css';

interface StageProps {
  bus: TensionBus | undefined;
  quality?: LightOptions['quality'];
  /** How much of the picture, from the left, is shown without lighting. */
  unlitShare?: ReadonlySignal<number>;
  /** The visitor's own picture, in place of the dungeon. */
  art?: Art | null;
  lights?: ReadonlySignal<readonly PlacedLight[]>;
  /** The HUD. It is ordinary HTML above the canvas, so the lighting never touches it. */
  children: ComponentChildren;
}

function usePicture(): Picture | Error | undefined {
  const [picture, setPicture] = useState<Picture | Error>();
  useEffect(() => {
    let wanted = true;
    let made: Picture | undefined;
    // Pixi is most of the download, and the controls need not wait for it.
    import('./picture.js')
      .then(async ({ Picture }) => {
        if (wanted) made = await Picture.create();
        if (wanted) setPicture(made);
        else made?.dispose();
      })
      .catch((error: Error) => setPicture(error));
    return () => {
      wanted = false;
      made?.dispose();
    };
  }, []);
  return picture;
}

export function Stage({ bus, quality, unlitShare, art = null, lights, children }: StageProps): JSX.Element {
  const [holder, size] = useSize();
  const latestSize = useRef(size);
  latestSize.current = size;
  const result = usePicture();
  const picture = result instanceof Error ? undefined : result;

  useEffect(() => {
    if (!picture || !bus) return undefined;
    const { flashes, motion } = settings.peek();
    holder.current!.append(picture.canvas);
    picture.light(bus, { quality, flashes, motion }, art);
    const stopPlacing = lights?.subscribe((now) => picture.place(now));
    const stopFollowing = settings.subscribe((now) => picture.allow(now));
    const stopDrawing = everyFrame((seconds) =>
      picture.draw(seconds, latestSize.current, unlitShare?.peek() ?? 0),
    );
    return () => {
      stopPlacing?.();
      stopFollowing();
      stopDrawing();
    };
  }, [picture, bus, quality, art]);

  return (
    <div class={art ? 'stage with-art' : 'stage'} style={{ '--aspect': art?.aspect }}>
      <div
        ref={holder}
        class="stage-fit stage-picture"
        role="img"
        aria-label={`${art ? 'Your picture' : 'A dungeon hall'}, lit by the current tension`}
      />
      {result instanceof Error && <NoPicture error={result}>Sound and editing work without it.</NoPicture>}
      {children}
    </div>
  );
}
