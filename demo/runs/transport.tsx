import type { ComponentChildren, JSX } from 'preact';
import { WavExport } from '../preview/wav-export.js';
import { Segmented } from '../ui/controls.js';
import { clock } from '../base/format.js';
import { Icon } from '../ui/icon.js';
import type { Playback } from './playback.js';

const SPEEDS = [1, 4, 16].map((speed) => [speed, `${speed}×`] as const);

function Clock({ playback }: { playback: Playback }): JSX.Element {
  return (
    <span class="number transport-clock" data-readout="time">
      {clock(playback.time.value)} <span class="muted">/ {clock(playback.replay.duration)}</span>
    </span>
  );
}

export function Transport({
  playback,
  children,
}: {
  playback: Playback;
  children: ComponentChildren;
}): JSX.Element {
  const playing = playback.playing.value;
  return (
    <div class="row transport">
      <button class="button primary" onClick={() => playback.toggle()}>
        <Icon name={playing ? 'pause' : 'play'} />
        {playing ? 'Pause' : playback.study.kind === 'recording' ? 'Replay' : 'Audition'}
      </button>
      <Clock playback={playback} />
      <Segmented
        label="Speed"
        value={playback.speed.value}
        options={SPEEDS}
        onChange={(speed) => (playback.speed.value = speed)}
      />
      {children}
      <div class="row transport-export">
        <WavExport
          recording={playback.study.recording}
          seconds={playback.trace.duration}
          profile={playback.profile}
        />
      </div>
    </div>
  );
}
