import { batch, useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { Score, ScoreSection, ScoreSongSection } from 'tension-engine/audio';
import { withValueAt } from '../../base/path.js';
import { profile } from '../../state/profile.js';
import {
  type AnySection,
  barsOfSection,
  type Draft,
  isMidi,
  isSong,
  isStems,
  withoutSection,
} from '../../state/score-draft.js';
import { IconButton, Select, Switch } from '../../ui/controls.js';
import { Fold } from '../../ui/fold.js';
import { count, words } from '../../base/format.js';
import { NameField } from '../../ui/naming.js';
import { Warnings } from '../../ui/warnings.js';
import { useTuning } from '../tuning.js';
import { ROOM_TYPES } from '../inputs.js';
import {
  changeDraft,
  changeScore,
  chosenSection,
  editScore,
  openSection,
  playsSectionAlone,
} from './editing.js';
import { asOtherKind, hiddenBy, unreachedLayers, withSectionRenamed } from './edits.js';
import { LEVELS, ScoreNames, ScoreNumber, ScoreSelect, ScoreText } from './fields.js';
import { MidiTracks } from './midi-tracks.js';
import { MIDI_TEMPO, SectionTempo } from './section-tempo.js';
import { SongEditor } from './song/song-editor.js';
import { analyseNew } from './song-analysis.js';
import { StemLayers } from './stem-layers.js';

interface Props<Section = AnySection> {
  score: Score;
  name: string;
  section: Section;
}

function isBridge({ transitions = [] }: Score, name: string): boolean {
  return transitions.some(({ bridge }) => bridge === name);
}

function summaryOf({ score, name, section }: Props): string {
  const { rooms = [], moods = [], once } = section;
  const kind = isMidi(section)
    ? 'MIDI'
    : isSong(section)
      ? 'Song'
      : `${section.bpm} BPM${section.follow ? ', follows' : ''}`;
  return [kind, ...rooms.map(words), ...moods, isBridge(score, name) ? 'bridge' : once && 'once']
    .filter(Boolean)
    .join(' · ');
}

/** Every section with the levels that it covers. The one that is sounding is marked. */
export function SectionList({ score }: { score: Score }): JSX.Element {
  const { monitor } = useTuning();
  const sounding = useComputed(() =>
    Object.entries(monitor.meters.value)
      .filter(([, share]) => share > 0)
      .map(([layer]) => layer.slice(0, layer.lastIndexOf('/') + 1))
      .join('\n'),
  ).value.split('\n');
  return (
    <div class="section-list" role="group" aria-label="Sections">
      {Object.entries(score.sections).map(([name, section]) => {
        const [low, high] = isBridge(score, name) ? [0, 0] : (section.levels ?? [1, 5]);
        return (
          <button
            key={name}
            aria-pressed={name === openSection.value}
            onClick={() => (chosenSection.value = name)}
          >
            <span class={sounding.includes(`${name}/`) ? 'dot sounding' : 'dot'} />
            <strong>{name}</strong>
            <span class="hint">{summaryOf({ score, name, section })}</span>
            <span class="section-levels" aria-hidden="true">
              {[1, 2, 3, 4, 5].map((level) => (
                <i
                  key={level}
                  data-level={level}
                  class={level >= low! && level <= high! ? 'covered' : undefined}
                />
              ))}
            </span>
          </button>
        );
      })}
    </div>
  );
}

function Levels({ name, section }: Props): JSX.Element {
  const [low, high] = (section.levels ?? [1, 5]) as [number, number];
  const set = (from: number, to: number): void =>
    void editScore(['sections', name, 'levels'], from === 1 && to === 5 ? undefined : [from, to]);
  return (
    <>
      <Select
        label="From level"
        value={low}
        options={LEVELS}
        onChange={(next) => set(Number(next), Math.max(Number(next), high))}
      />
      <Select
        label="To level"
        value={high}
        options={LEVELS}
        onChange={(next) => set(Math.min(Number(next), low), Number(next))}
      />
    </>
  );
}

function Form({ name, section }: Props<ScoreSection>): JSX.Element {
  const path = ['sections', name];
  type Changes = NonNullable<ScoreSection['metreChanges']>;
  const readChanges = (text: string): Changes =>
    text.split(/[,;]/).map((change) => {
      const [bar, beatsPerBar] = change.split(':').map(Number);
      return { bar: bar!, beatsPerBar: beatsPerBar! };
    });
  return (
    <Fold
      title="Form and key"
      note={[count(barsOfSection(section), 'bar'), section.key].filter(Boolean).join(' · ')}
    >
      <div class="fields">
        <ScoreNumber
          label="Length in bars"
          path={[...path, 'bars']}
          placeholder={barsOfSection({ ...section, bars: undefined })}
        />
        <ScoreNumber label="Intro bars" path={[...path, 'introBars']} placeholder={0} />
        <ScoreText label="Key of the section" path={[...path, 'key']} placeholder="F# minor" />
      </div>
      <ScoreText<readonly string[]>
        label="Chords, bar by bar"
        path={[...path, 'chords']}
        placeholder="Dm | Bb C7 | F"
        show={(bars) => bars.join(' | ')}
        read={(text) =>
          text
            .split(/[|,]/)
            .map((bar) => bar.trim())
            .filter(Boolean)
        }
      />
      <ScoreText<Changes>
        label="Changes of metre, as bar: beats"
        path={[...path, 'metreChanges']}
        placeholder="5: 3, 9: 4"
        show={(changes) => changes.map(({ bar, beatsPerBar }) => `${bar}: ${beatsPerBar}`).join(', ')}
        read={readChanges}
      />
    </Fold>
  );
}

function Rules({ score, name, section }: Props): JSX.Element {
  const path = ['sections', name];
  const others = Object.keys(score.sections).filter((other) => other !== name);
  const setOnce = (on: boolean): void =>
    void changeScore(`Changed Section ${name}, plays once`, (before) =>
      withValueAt(before, path, { ...before.sections[name], once: on || undefined, next: undefined }),
    );
  return (
    <Fold
      title="Rooms and moods"
      note={[...(section.rooms ?? []).map(words), ...(section.moods ?? [])].join(' · ') || 'Any'}
    >
      <ScoreNames label="Only in these rooms" path={[...path, 'rooms']} names={ROOM_TYPES} textOf={words} />
      <ScoreNames
        label="Only while these moods are on"
        path={[...path, 'moods']}
        names={Object.keys(profile.value.moods)}
      />
      <div class="fields">
        <Switch label="The section plays once" checked={section.once === true} onChange={setOnce} />
        {section.once && (
          <ScoreSelect
            label="Then"
            path={[...path, 'next']}
            options={[
              [undefined, 'Back to the music before'],
              [null, 'Silence'],
              ...others.map((other) => [other, other] as const),
            ]}
          />
        )}
      </div>
    </Fold>
  );
}

/** A file that is dropped alone is told to be a song or a stem by its length, which can be wrong. */
function OtherKind({ name, section }: Props<ScoreSection | ScoreSongSection>): JSX.Element {
  const kind = isSong(section) ? 'a stem' : 'a finished song';
  const label = `Made ${name} ${kind}`;
  const change = ({ score, files }: Draft): Draft => ({
    score: withValueAt(score, ['sections', name], asOtherKind(section, files)) as Score,
    files,
  });
  return (
    <div class="row">
      <button
        class="button small"
        onClick={() => changeDraft(label, change, label) && void analyseNew([name], label)}
      >
        Use the file as {kind}
      </button>
    </div>
  );
}

function warningsOf({ score, name, section }: Props): string[] {
  const rival = hiddenBy(score, name);
  const unreached = (isStems(section) ? unreachedLayers(section) : []).map(
    (layer) => `${layer} is silent at this section's levels. Change them, or the levels at which it plays.`,
  );
  if (!rival) return unreached;
  return [
    `A game would never reach it, since ${rival} comes first. Give it levels, rooms or moods of its own.`,
    ...unreached,
  ];
}

export function SectionEditor(props: Props): JSX.Element {
  const { score, name, section } = props;
  const names = Object.keys(score.sections);
  const rename = (to: string): void =>
    batch(() => {
      if (changeScore(`Renamed section ${name} to ${to}`, (before) => withSectionRenamed(before, name, to)))
        chosenSection.value = to;
    });
  return (
    <div class="stack" role="group" aria-label={`Section ${name}`}>
      <div class="fields section-fields">
        <NameField label="Section" value={name} taken={names} onCommit={rename} />
        <Levels {...props} />
        <IconButton
          icon="remove"
          label="Remove the section"
          onClick={() => changeScore(`Removed section ${name}`, (before) => withoutSection(before, name))}
        />
      </div>
      <Warnings label="Warning" texts={warningsOf(props)} />
      {(names.length > 1 || playsSectionAlone.value) && (
        <Switch
          label="Listen to this section alone, at any level"
          checked={playsSectionAlone.value}
          onChange={(on) => (playsSectionAlone.value = on)}
        />
      )}
      {isMidi(section) ? (
        <>
          <SectionTempo name={name} section={section} usual={MIDI_TEMPO} />
          <MidiTracks name={name} section={section} />
        </>
      ) : isSong(section) ? (
        <SongEditor name={name} section={section} />
      ) : (
        <>
          <div class="fields">
            <ScoreNumber label="Tempo of the stems" path={['sections', name, 'bpm']} step={0.01} />
            <ScoreNumber label="Beats in a bar" path={['sections', name, 'beatsPerBar']} placeholder={4} />
          </div>
          <SectionTempo name={name} section={section} bpm={section.bpm} />
          <StemLayers name={name} section={section} />
        </>
      )}
      {(isSong(section) || (isStems(section) && section.layers.length === 1)) && (
        <OtherKind {...props} section={section} />
      )}
      <div>
        {isStems(section) && <Form {...props} section={section} />}
        <Rules {...props} />
      </div>
    </div>
  );
}
