import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Seconds } from 'tension-engine';
import type { SongDescription } from 'tension-engine/audio';
import type { SongSound } from './audition.js';
import { beatsBetween, snapped } from '../song-grid.js';

const COLUMNS = 400;
/** The length of the close-up. */
const CLOSE_UP: Seconds = 4;
/** With more bars than this, the overview shows every fourth line. */
const MOST_LINES = 48;

interface Props {
  song: SongDescription;
  sound: SongSound;
  /** The place in the close-up, from which the click plays. */
  cursor: Seconds;
}

/** The outline of a stretch, from -1 to 1. `mean` shows loudness, where peaks would fill the picture of a mastered song. */
function outline(
  { buffer, padding }: SongSound,
  from: Seconds,
  to: Seconds,
  measure: 'peak' | 'mean',
): string {
  const data = buffer.getChannelData(0);
  const step = (to - from) / COLUMNS;
  const heights = Array.from({ length: COLUMNS }, (_, column) => {
    const [first, end] = [column, column + 1].map((edge) =>
      Math.max(0, Math.round((padding + from + edge * step) * buffer.sampleRate)),
    );
    const part = data.subarray(first, end);
    let [peak, sum] = [0, 0];
    for (let i = 0; i < part.length; i++) {
      peak = Math.max(peak, Math.abs(part[i]!));
      sum += part[i]! ** 2;
    }
    return measure === 'peak' ? peak : Math.sqrt(sum / (part.length || 1));
  });
  const highest = Math.max(0.01, ...heights);
  const edge = (side: number): string[] =>
    heights.map(
      (height, i) =>
        `${(from + (i + 0.5) * step).toFixed(3)} ${(side * Math.max(0.015, height / highest)).toFixed(3)}`,
    );
  return `M${[...edge(1), ...edge(-1).reverse()].join('L')}z`;
}

function lines(times: readonly Seconds[]): string {
  return times.map((time) => `M${time} -2V2`).join('');
}

/** The level that would choose a passage. */
function levelOf(energy: number): number {
  return 1 + Math.round(4 * energy);
}

/** The whole song, coloured by the energy of its passages. A click moves the cursor, and the ends of the loop can be dragged. */
export function Overview({
  song,
  sound,
  cursor,
  onCursor,
  onLoop,
}: Props & {
  onCursor: (time: Seconds) => void;
  onLoop: (loop: SongDescription['loop']) => void;
}): JSX.Element {
  const { duration, passages } = song;
  const [dragged, setDragged] = useState<SongDescription['loop']>();
  const loop = dragged ?? song.loop;
  const wave = useMemo(() => outline(sound, 0, duration, 'mean'), [sound]);
  const bars = beatsBetween(song, 0, duration).filter(({ isDownbeat }) => isDownbeat);
  const shown = bars.filter((_, i) => bars.length <= MOST_LINES || i % 4 === 0);
  const percent = (time: Seconds): string => `${(100 * time) / duration}%`;
  const timeAt = ({ clientX }: MouseEvent, box: Element): Seconds => {
    const { left, width } = box.getBoundingClientRect();
    return Math.min(1, Math.max(0, (clientX - left) / width)) * duration;
  };
  return (
    <div class="song-overview">
      <svg
        viewBox={`0 -1.15 ${duration} 2.3`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${duration.toFixed(1)} seconds of sound, in ${passages.length} passages`}
        onClick={(event) => onCursor(timeAt(event, event.currentTarget))}
      >
        <clipPath id="song-wave">
          <path d={wave} />
        </clipPath>
        <path class="song-beats" d={lines(shown.map(({ time }) => time))} />
        <path class="song-wave" d={wave} />
        {passages.map(({ start, end, energy }) => (
          <g key={start} class="song-passage" data-level={levelOf(energy)}>
            <rect x={start} y={-2} width={end - start} height={4} clip-path="url(#song-wave)" />
            <rect x={start} y={1.05} width={Math.max(0, end - start - duration / COLUMNS)} height={0.1} />
          </g>
        ))}
        <path
          class="track-outside"
          d={`M0 -2H${loop.start}V2H0zM${loop.end} -2H${duration}V2H${loop.end}z`}
        />
        <path class="song-cursor" d={lines([cursor])} />
      </svg>
      {(['start', 'end'] as const).map((side) => (
        <span
          key={side}
          class={`song-handle ${side}`}
          style={{ left: percent(loop[side]) }}
          title={`The ${side} of the loop`}
          onPointerDown={(event) => (
            event.currentTarget.setPointerCapture(event.pointerId),
            setDragged(loop)
          )}
          onPointerMove={(event) => {
            const next = dragged && {
              ...dragged,
              [side]: snapped(song, timeAt(event, event.currentTarget.parentElement!)),
            };
            if (next && next.end > next.start) setDragged(next);
          }}
          onPointerUp={() => dragged && dragged[side] !== song.loop[side] && onLoop(dragged)}
          onLostPointerCapture={() => setDragged(undefined)}
        />
      ))}
    </div>
  );
}

/** A few seconds under their beats, so that a wrong grid can be seen. It turns its page as the cursor moves on. */
export function CloseUp({ song, sound, cursor }: Props): JSX.Element {
  const from = Math.floor(cursor / (CLOSE_UP - 0.5)) * (CLOSE_UP - 0.5) - 0.25;
  const wave = useMemo(() => outline(sound, from, from + CLOSE_UP, 'peak'), [sound, from]);
  const beats = beatsBetween(song, from, from + CLOSE_UP);
  return (
    <svg
      class="song-close-up"
      viewBox={`${from} -1.15 ${CLOSE_UP} 2.3`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Close-up with the beats"
    >
      <path class="song-wave" d={wave} />
      <path class="song-beats" d={lines(beats.map(({ time }) => time))} />
      <path
        class="song-downbeats"
        d={lines(beats.filter(({ isDownbeat }) => isDownbeat).map(({ time }) => time))}
      />
      <path class="song-cursor" d={lines([cursor])} />
    </svg>
  );
}
