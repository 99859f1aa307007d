import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { TensionBus } from 'tension-engine';
import { attachDebug } from 'tension-engine/debug';

/** The engine's overlay, kept to a part of the picture that has no controls. Under thumbs it starts folded. */
export function DebugOverlay({ bus }: { bus: TensionBus }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const open = !matchMedia('(pointer: coarse)').matches;
    const overlay = attachDebug(bus, { parent: holder.current!, corner: 'top-left', open });
    return () => overlay.dispose();
  }, [bus]);
  return <div ref={holder} class="play-debug" />;
}
