import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Seconds } from 'tension-engine';
import {
  describeSong,
  type ScoreSongSection,
  type SongDescription,
  type StatedSong,
} from 'tension-engine/audio';
import { everyFrame } from '../../../preview/frames.js';
import { draft, scoreDocument } from '../../../state/score.js';
import { Field, NumberEntry } from '../../../ui/controls.js';
import { useAsync } from '../../../ui/use-async.js';
import { Warnings } from '../../../ui/warnings.js';
import { MixControls } from '../../mix-controls.js';
import { ScoreSwitch, ScoreText } from '../fields.js';
import { SectionTempo } from '../section-tempo.js';
import { useTuning } from '../../tuning.js';
import {
  analyseAgain,
  analyses,
  changeGrid,
  changeSong,
  descriptionIn,
  fileOf,
  statedIn,
} from '../song-analysis.js';
import { Audition, decodeSong, type SongSound } from './audition.js';
import { movedDownbeat, tapped, toStated } from '../song-grid.js';
import { CloseUp, Overview } from './waveform.js';
import './song.css';

const ARRANGED_TEMPO = [0.95, 1.08];
/** The tempo is looked for once the taps have stopped for this long. */
const LAST_TAP_MILLISECONDS = 1200;

interface Props {
  name: string;
  section: ScoreSongSection;
}

interface SongProps {
  name: string;
  song: SongDescription;
}

function Tap({ name, song }: SongProps): JSX.Element {
  const count = useSignal(tapped([], -Infinity));
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const tap = ({ timeStamp }: Event): void => {
    const { bpm: nearBpm } = (count.value = tapped(count.value.taps, timeStamp / 1000));
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      count.value = tapped([], -Infinity);
      scoreDocument.endGesture();
      if (nearBpm) void analyseAgain(name, `Tapped the tempo of ${name}`, { nearBpm, key: song.key });
    }, LAST_TAP_MILLISECONDS);
  };
  return (
    <button
      class="button small song-tap"
      aria-label="Tap the tempo"
      title="Tap four beats or more"
      onClick={tap}
    >
      {count.value.bpm ? `≈ ${Math.round(count.value.bpm)}` : 'Tap'}
    </button>
  );
}

function GridControls({ name, song }: SongProps): JSX.Element {
  const { bpm, firstDownbeat, beatsPerBar, loop } = song;
  const change = (what: string, fields: StatedSong): void =>
    changeGrid(name, `Changed the ${what} of ${name}`, song, fields);
  const nudge = (label: string, text: string, what: string, fields: () => StatedSong): JSX.Element => (
    <button
      class="button small"
      aria-label={label}
      title={label}
      disabled={!bpm}
      onClick={() => change(what, fields())}
    >
      {text}
    </button>
  );
  const rounded = (value: number | null): number | undefined =>
    value === null ? undefined : Number(value.toFixed(3));
  return (
    <>
      <div class="song-row">
        <Field label="Tempo">
          <NumberEntry
            label="Tempo of the song"
            value={rounded(bpm)}
            placeholder="No beat"
            step={0.01}
            onCommit={(next) => change('tempo', { bpm: next, firstDownbeat: firstDownbeat ?? loop.start })}
            onClear={() => change('tempo', { bpm: null, firstDownbeat: null })}
          />
        </Field>
        <Tap name={name} song={song} />
        {nudge('Halve the tempo', 'Halve', 'tempo', () => ({ bpm: bpm! / 2 }))}
        {nudge('Double the tempo', 'Double', 'tempo', () => ({ bpm: bpm! * 2 }))}
        <Field label="Beats in a bar">
          <NumberEntry
            label="Beats in a bar"
            value={beatsPerBar}
            onCommit={(next) => change('metre', { beatsPerBar: next })}
          />
        </Field>
      </div>
      <div class="song-row">
        <Field label="First downbeat, s">
          <NumberEntry
            label="First downbeat"
            value={rounded(firstDownbeat)}
            placeholder="Not known"
            step={0.005}
            onCommit={(next) => change('downbeat', { firstDownbeat: next })}
          />
        </Field>
        {nudge('Move the downbeat a beat earlier', '− beat', 'downbeat', () => ({
          firstDownbeat: movedDownbeat(song, -60 / bpm!),
        }))}
        {nudge('Move the downbeat a beat later', '+ beat', 'downbeat', () => ({
          firstDownbeat: movedDownbeat(song, 60 / bpm!),
        }))}
        <ScoreText<string | null>
          label="Key"
          path={['sections', name, 'key']}
          placeholder="Not known"
          show={(key) => key ?? ''}
        />
      </div>
      <div class="song-row">
        {(['start', 'end'] as const).map((side) => (
          <Field key={side} label={`Loop ${side}, s`}>
            <NumberEntry
              label={`Loop ${side}`}
              value={rounded(loop[side])}
              step={0.001}
              onCommit={(time) =>
                change('loop', { loop: { ...loop, [side]: Math.min(time, song.duration) } })
              }
            />
          </Field>
        ))}
      </div>
    </>
  );
}

function Picture({ name, song, sound }: SongProps & { sound: SongSound }): JSX.Element {
  const { audio } = useTuning();
  const audition = useMemo(() => new Audition(audio), [audio]);
  const cursor = useSignal<Seconds>(song.loop.start);
  const playing = audition.playing.value;
  const click = (): void =>
    audition.playWithClick(sound, song, cursor.value < song.duration - 1 ? cursor.value : 0);
  const seam = (): void => audition.playSeam(sound, song);
  useEffect(() => () => audition.stop(), [audition]);
  useEffect(() => playing && everyFrame(() => (cursor.value = audition.place ?? cursor.value)), [playing]);
  // An edit is heard at once.
  useEffect(() => {
    if (playing) (playing === 'click' ? click : seam)();
  }, [song.bpm, song.firstDownbeat, song.beatsPerBar, song.loop.start, song.loop.end]);
  const toggle = (kind: typeof playing, text: string, play: () => void): JSX.Element => (
    <button
      class="button small"
      aria-pressed={playing === kind}
      onClick={() => (playing === kind ? audition.stop() : play())}
    >
      {text}
    </button>
  );
  return (
    <>
      <Overview
        song={song}
        sound={sound}
        cursor={cursor.value}
        onCursor={(time) => {
          cursor.value = time;
          if (playing) click();
        }}
        onLoop={(loop) => changeGrid(name, `Changed the loop of ${name}`, song, { loop })}
      />
      <CloseUp song={song} sound={sound} cursor={cursor.value} />
      <div class="row">
        {toggle('click', 'Play with a click', click)}
        {toggle('seam', 'Hear the seam', seam)}
        <span class="song-legend hint">
          calm <i /> driving
        </span>
      </div>
    </>
  );
}

function doubtsOf({ bpm, firstDownbeat }: SongDescription): string[] {
  if (bpm === null)
    return ['No steady beat, so no drums are added and the tempo stays. If the song has one, tap it.'];
  return firstDownbeat === null
    ? ['It is not clear which beat begins a bar. Check it against the click.']
    : [];
}

function Analysis({ name, section }: Props): JSX.Element {
  const held = descriptionIn(section);
  const ids = [section.song].flat().map((path) => draft.value!.files[path]?.id);
  const found = useAsync(
    async () => held ?? describeSong(await fileOf(section), statedIn(section)),
    [ids.join(), !held && section],
  );
  const song = held ?? found;
  const duration = song instanceof Error ? undefined : song?.duration;
  const sound = useAsync(
    async () => (duration ? decodeSong(await fileOf(section), duration) : undefined),
    [ids.join(), duration],
  );
  if (song instanceof Error || sound instanceof Error)
    return <p class="track-note missing">{[song, sound].find((each) => each instanceof Error)!.message}</p>;
  if (!song || !sound) return <p class="song-waiting hint">Analysing the song…</p>;
  return (
    <>
      <Picture name={name} song={song} sound={sound} />
      <Warnings label="Doubts about the song" texts={doubtsOf(song)} />
      <GridControls name={name} song={song} />
      <div class="row spread">
        <span class="hint" role="status">
          {analyses.value > 0
            ? 'Analysing…'
            : held
              ? 'The score holds all this, so the game analyses nothing.'
              : 'The game would analyse this song.'}
        </span>
        <button
          class="button small"
          onClick={() => {
            scoreDocument.endGesture();
            if (held) void analyseAgain(name, `Analysed ${name} again`, {});
            else changeSong(name, `Kept the analysis of ${name}`, toStated(song));
          }}
        >
          {held ? 'Analyse again' : 'Keep in the score'}
        </button>
      </div>
    </>
  );
}

export function SongEditor({ name, section }: Props): JSX.Element {
  const { song, arrange, bpm } = section;
  return (
    <>
      <div class="row spread">
        <strong class="score-file">{[song].flat().join(' or ')}</strong>
        <ScoreSwitch label="Arrange in five levels" path={['sections', name, 'arrange']} />
      </div>
      <Analysis name={name} section={section} />
      {bpm !== null && (
        <SectionTempo name={name} section={section} bpm={bpm} usual={arrange ? ARRANGED_TEMPO : undefined} />
      )}
      {(arrange ? ['song', 'percussion'] : ['song']).map((layer) => (
        <div key={layer} class="track-head">
          <span class="hint">{layer === 'song' ? 'The song' : 'Added drums'}</span>
          <MixControls name={layer} layer={`${name}/${layer}`} />
        </div>
      ))}
    </>
  );
}
