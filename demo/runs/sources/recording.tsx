import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { showProblem } from '../../state/messages.js';
import { download } from '../../ui/files.js';
import { Icon } from '../../ui/icon.js';
import { Reading } from '../reading.js';
import { lastGame, restoreRecording, showGame, shownRecording } from '../../state/shown-recording.js';
import { SourceShares } from '../source-shares.js';
import { runJob } from '../work/client.js';
import type { JobInput } from '../work/jobs.js';

const SAMPLE_NAME = 'A simulated run';
const SAMPLE_ROOMS = { EVENT: 1, COMBAT: 2, ELITE: 3, REST: 1, TREASURE: 2, BOSS: 4 };

/** Short rooms and a boss below the top level leave the sources room to show. */
const SAMPLE: JobInput<'recordSimulatedRun'> = {
  plan: (['EVENT', 'COMBAT', 'COMBAT', 'ELITE', 'REST', 'COMBAT', 'TREASURE', 'BOSS'] as const).map(
    (type) => ({ type, level: SAMPLE_ROOMS[type] }),
  ),
  lint: { roomLengths: { COMBAT: 28, ELITE: 36, BOSS: 45, other: 10 } },
  player: 'weak',
  step: 0.05,
};

/** With nothing from the last visit to show, a model player goes through a short run on the real bus. */
async function findRecording(signal: AbortSignal): Promise<void> {
  await restoreRecording();
  if (shownRecording.peek() || signal.aborted) return;
  const content = await runJob('recordSimulatedRun', SAMPLE, { signal });
  shownRecording.value ??= { name: SAMPLE_NAME, content, isExample: true };
}

export function RecordingSection(): JSX.Element {
  const shown = shownRecording.value;
  const subject = useMemo(
    () => (shown ? { kind: 'recording' as const, recording: shown.content } : undefined),
    [shown],
  );
  useEffect(() => {
    const aborter = new AbortController();
    findRecording(aborter.signal).catch((error: unknown) =>
      showProblem('No example run could be made', error),
    );
    return () => aborter.abort();
  }, []);
  const save = async (): Promise<void> => {
    if (shown) download('recording.json.gz', await runJob('pack', shown.content));
  };
  return (
    <Reading
      subject={subject}
      title={shown?.name ?? 'Recording'}
      actions={
        <>
          {!lastGame.value && (
            <a class="button small" href="#/play">
              Play one of your own
            </a>
          )}
          {lastGame.value && lastGame.value !== shown?.content && (
            <button class="button small" onClick={() => showGame(lastGame.value!)}>
              Open your last game
            </button>
          )}
          <button
            class="button small quiet"
            aria-label="Save the recording"
            onClick={() =>
              void save().catch((error: unknown) => showProblem('The recording could not be saved', error))
            }
          >
            <Icon name="save" />
            Save
          </button>
        </>
      }
    >
      {(playback) => <SourceShares playback={playback} />}
    </Reading>
  );
}
