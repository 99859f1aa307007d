import type { JSX } from 'preact';
import type { Profile, Recording } from 'tension-engine';
import { encodeWav, renderAudio } from 'tension-engine/audio';
import { showNote, showProblem } from '../state/messages.js';
import { chosenScore } from '../state/score.js';
import { startTask, tasks } from '../state/tasks.js';
import { download } from '../ui/files.js';
import { clock } from '../base/format.js';
import { Icon } from '../ui/icon.js';

const TITLE = 'Rendering the soundtrack';
const LONGEST_SECONDS = 3600;

interface Props {
  recording: Recording;
  seconds: number;
  /** Left out, it is the recording's own. */
  profile?: Profile;
}

async function exportWav({ recording, seconds, profile }: Props): Promise<void> {
  if (seconds <= 0 || seconds > LONGEST_SECONDS) {
    const length = seconds > 0 ? `This run lasts ${clock(seconds)}` : 'No time passes in this run';
    return void showProblem('No WAV was exported', `${length}. Export WAV takes a run of up to an hour.`);
  }
  await startTask(TITLE, async (signal, onProgress) => {
    const { score, files } = (await chosenScore()) ?? {};
    const sound = await renderAudio(recording, { score, files, profile, signal, onProgress });
    const wav = await encodeWav(sound);
    signal.throwIfAborted();
    download('soundtrack.wav', wav);
    showNote('Exported soundtrack.wav', `${clock(sound.duration)}, ${(wav.size / 1e6).toFixed(1)} MB`);
  });
}

/** Renders a recording with the chosen score. One at a time, since an hour takes 1.4 GB. */
export function WavExport(props: Props): JSX.Element {
  const busy = tasks.value.some(({ title }) => title === TITLE);
  return (
    <button class="button" aria-disabled={busy} onClick={() => busy || void exportWav(props)}>
      <Icon name="note" />
      Export WAV
    </button>
  );
}
