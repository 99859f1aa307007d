import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Art } from '../../preview/art.js';
import { everyFrame } from '../../preview/frames.js';
import { levelName } from '../../base/format.js';
import { LEVEL_VALUES } from '../../base/palette.js';
import { useTuning } from '../tuning.js';
import { placedLights } from './document.js';
import type { LookStills } from './look-stills.js';

const LONGEST_SIDE = 320;
const REDRAW_SECONDS = 0.2;

/** The visitor's art at all five levels, side by side. A click takes the large picture there. */
export function FiveLooks({ art }: { art: Art }): JSX.Element {
  const tuning = useTuning();
  const strip = useRef<HTMLDivElement>(null);
  const width = Math.ceil(LONGEST_SIDE * Math.min(1, art.aspect));

  useEffect(() => {
    let [wanted, waited] = [true, REDRAW_SECONDS];
    let stills: LookStills | undefined;
    const canvases = [...strip.current!.querySelectorAll('canvas')];
    import('./look-stills.js')
      .then(({ LookStills }) => LookStills.create(art, canvases))
      .then((made) => (wanted ? (stills = made) : made.dispose()))
      // The large picture fails for the same reason, and says why.
      .catch(() => {});
    const stop = everyFrame((seconds) => {
      if ((waited += seconds) < REDRAW_SECONDS) return;
      stills?.draw(Math.min(waited, 1), tuning.bus, placedLights.peek());
      waited = 0;
    });
    return () => {
      wanted = false;
      stop();
      stills?.dispose();
    };
  }, [art]);

  return (
    <div ref={strip} class="five-looks" role="group" aria-label="The five looks">
      {LEVEL_VALUES.map((value, i) => (
        <button
          key={value}
          data-level={i + 1}
          aria-pressed={tuning.monitor.level.value === i + 1}
          onClick={() => tuning.slideTo(value)}
        >
          <canvas width={width} height={Math.ceil(width / art.aspect)} aria-hidden="true" />
          <span>
            <b>{i + 1}</b> {levelName(i + 1)}
          </span>
        </button>
      ))}
    </div>
  );
}
