import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { encodeWav, renderAudio } from 'tension-engine/audio';
import { showNote, showProblem } from '../state/messages.js';
import { recordedScore } from '../state/score.js';
import { Progress, Segmented } from '../ui/controls.js';
import { download } from '../ui/files.js';
import { clock, percent } from '../ui/format.js';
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

function WavExport({ playback }: { playback: Playback }): JSX.Element {
  const [aborter, setAborter] = useState<AbortController>();
  const [progress, setProgress] = useState(0);
  useEffect(() => () => aborter?.abort(), [aborter]);

  const start = async (): Promise<void> => {
    const mine = new AbortController();
    const { signal } = mine;
    setAborter(mine);
    setProgress(0);
    try {
      const { score, files } = recordedScore.peek() ?? {};
      const options = { score, files, profile: playback.profile, signal, onProgress: setProgress };
      const wav = await encodeWav(await renderAudio(playback.study.recording, options));
      signal.throwIfAborted();
      download('soundtrack.wav', wav);
      showNote(
        'Exported soundtrack.wav',
        `${clock(playback.replay.duration)}, ${(wav.size / 1e6).toFixed(1)} MB`,
      );
    } catch (error) {
      if (!signal.aborted) showProblem('The soundtrack could not be exported', error);
    }
    setAborter((current) => (current === mine ? undefined : current));
  };

  return (
    <div class="row transport-export">
      {aborter && (
        <>
          <Progress label="Rendering the soundtrack" share={progress} />
          <span class="number hint">{percent(progress)}</span>
        </>
      )}
      <button class="button" onClick={() => (aborter ? setAborter(undefined) : void start())}>
        <Icon name={aborter ? 'close' : 'note'} />
        {aborter ? 'Cancel' : 'Export WAV'}
      </button>
    </div>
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
      <WavExport playback={playback} />
    </div>
  );
}
