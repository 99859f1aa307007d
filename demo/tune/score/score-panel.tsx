import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import type { Score } from 'tension-engine/audio';
import { nameFields } from '../../base/field-names.js';
import { listed } from '../../base/format.js';
import { withoutKey } from '../../base/path.js';
import { profile } from '../../state/profile.js';
import { draft, missingFiles, SCORE_CHOICES, type ScoreChoice, scoreDocument } from '../../state/score.js';
import { IconButton, Progress, Section, Select } from '../../ui/controls.js';
import { download, FileButton } from '../../ui/files.js';
import { HistoryControls } from '../../ui/history.js';
import { Icon } from '../../ui/icon.js';
import { readableJson } from '../../base/json.js';
import { Warnings } from '../../ui/warnings.js';
import { useTuning } from '../tuning.js';
import { openFiles } from '../dropping.js';
import { openSection, playsSectionAlone } from './editing.js';
import { unknownMoods } from './edits.js';
import { exportWithSounds } from './exporting.js';
import { addToScore } from './opening.js';
import { OtherSounds, Stingers, Transitions } from './score-rules.js';
import { SectionEditor, SectionList } from './section-editor.js';
import { SOUND_FILES } from './stem-layers.js';
import './score.css';

const MUSIC_FILES = `${SOUND_FILES},.mid,.midi`;

export function ScoreSelector(): JSX.Element {
  const choose = (playing: ScoreChoice): void =>
    batch(() => {
      playsSectionAlone.value = false;
      scoreDocument.edit(`Chose ${SCORE_CHOICES[playing]}`, (scores) => ({ ...scores, playing }));
    });
  const options = Object.entries(SCORE_CHOICES) as [ScoreChoice, string][];
  const { playing } = scoreDocument.value.value;
  return (
    <>
      <Select label="Score" value={playing} options={options} onChange={choose} />
      {/* Undo can lead back to the built-in music, which has no editor to hold Redo. */}
      {playing === 'built-in' && scoreDocument.canRedo.value && (
        <HistoryControls named document={scoreDocument} />
      )}
    </>
  );
}

function Status(): JSX.Element {
  const { progress, warnings, failed } = useTuning().scoreStatus.value;
  const missing = missingFiles.value;
  const texts = [
    ...(failed ? ['This version could not be loaded, so you still hear the one before it.'] : []),
    ...(missing.length > 0 ? [`Missing, and left out until you drop them here: ${listed(missing)}`] : []),
    ...unknownMoods(draft.value?.score, profile.value).map(
      (name) => `The score uses the mood ${name}, which the profile does not have.`,
    ),
    ...warnings.map(nameFields),
  ];
  return (
    <>
      <div class="score-progress">
        {progress !== null && <Progress label="Loading the score" share={progress} />}
      </div>
      <Warnings label="Warnings about the score" texts={texts} />
    </>
  );
}

function Invitation(): JSX.Element {
  return (
    <div class="score-drop">
      <p class="title">Drop your music anywhere on the page</p>
      <p class="hint">
        A song, a MIDI file, loops of one piece, a folder of them, or a score.json. Nothing leaves this
        browser.
      </p>
      <div class="row">
        <FileButton
          multiple
          class="small"
          accept={`${MUSIC_FILES},.json,.sf2,.sf3`}
          onFiles={(files) => void openFiles(files)}
        >
          Choose files
        </FileButton>
        <FileButton folder class="small" onFiles={(files) => void openFiles(files)}>
          Choose a folder
        </FileButton>
      </div>
    </div>
  );
}

function Editor({ score, name }: { score: Score; name: string }): JSX.Element {
  return (
    <>
      <SectionList score={score} />
      <div class="row">
        <FileButton multiple class="small" accept={MUSIC_FILES} onFiles={(files) => void addToScore(files)}>
          Add a section
        </FileButton>
        <FileButton
          multiple
          class="small"
          accept={`.json,${MUSIC_FILES},.sf2,.sf3`}
          onFiles={(files) => void openFiles(files)}
        >
          Open score.json
        </FileButton>
        <button
          class="button small"
          onClick={() => download('score.json', readableJson(draft.peek()!.score))}
        >
          <Icon name="save" />
          Export score.json
        </button>
        <button class="button small" onClick={() => void exportWithSounds()}>
          <Icon name="save" />
          Export with sounds
        </button>
      </div>
      <hr />
      <SectionEditor key={name} score={score} name={name} section={score.sections[name]!} />
      <hr />
      <div>
        <Transitions score={score} />
        <Stingers score={score} />
        <OtherSounds score={score} />
      </div>
    </>
  );
}

/** Nothing for the built-in music, so the first screen has none of this. */
export function ScoreEditor(): JSX.Element | null {
  const scores = scoreDocument.value.value;
  const { playing, drafts } = scores;
  if (playing === 'built-in') return null;
  const [shown, name] = [draft.value, openSection.value];
  const label = playing === 'own' ? 'Start an empty score' : 'Back to the example';
  return (
    <Section
      title={SCORE_CHOICES[playing]}
      aside={
        <div class="row profile-history">
          <HistoryControls named document={scoreDocument} />
          <IconButton
            icon="reset"
            label={label}
            disabled={!drafts[playing]}
            onClick={() => scoreDocument.replace(label, { playing, drafts: withoutKey(drafts, playing) })}
          />
        </div>
      }
    >
      <Status />
      {shown && (name === undefined ? <Invitation /> : <Editor score={shown.score} name={name} />)}
    </Section>
  );
}
