import type { JSX } from 'preact';
import {
  describeMidi,
  type MidiDescription,
  type MidiLayer,
  type MidiRole,
  type MidiTrack,
  type ScoreMidiSection,
} from 'tension-engine/audio';
import { showNote } from '../../state/messages.js';
import { valueAt, withValueAt } from '../../base/path.js';
import { blobOf, draft, scoreDocument } from '../../state/score.js';
import { Field, NumberEntry, Select, Switch } from '../../ui/controls.js';
import { count, words } from '../../base/format.js';
import { Icon } from '../../ui/icon.js';
import { useAsync } from '../../ui/use-async.js';
import { Warnings } from '../../ui/warnings.js';
import { changeScore } from './editing.js';
import { EDGES, edgeText, moodOptions, type Options } from './fields.js';
import { fittingLayers, layerOf, withTrackChanged } from './midi-edits.js';
import { Track } from './track.js';

const ROLES: MidiRole[] = ['tune', 'bass', 'chords', 'figure', 'percussion', 'drums'];
const STYLE_INSTRUMENTS =
  'pad keys bell bass lead horn arp piano guitar harp organ strings choir brass reed flute mallet'.split(' ');
const MOST_NOTES_DRAWN = 3000;
const LEAST_SEMITONES = 14;

async function fileOf({ midi }: ScoreMidiSection): Promise<Blob> {
  for (const path of [midi].flat()) {
    const file = draft.peek()?.files[path];
    const blob = file && (await blobOf(file));
    if (blob) return new File([blob], path);
  }
  throw new Error(`${String(midi)} is missing. Drop the file here.`);
}

/** Changes the section at once, and then, in the same undo step, drops settings for parts that no longer exist. */
async function changeMidi(
  name: string,
  label: string,
  change: (before: ScoreMidiSection) => Partial<ScoreMidiSection>,
): Promise<void> {
  const path = ['sections', name];
  const apply = (part: typeof change): boolean =>
    changeScore(
      label,
      (score) => {
        const before = valueAt(score, path) as ScoreMidiSection;
        const after = { ...before, ...part(before) };
        return withValueAt(score, path, {
          ...after,
          layers: after.layers?.length ? after.layers : undefined,
        });
      },
      label,
    );
  scoreDocument.endGesture();
  if (!apply(change)) return;
  const changed = draft.peek()!;
  const section = valueAt(changed.score, path) as ScoreMidiSection;
  const layers = await fileOf(section).then(
    (file) => fittingLayers(file, section),
    () => section.layers ?? [],
  );
  const stale = (section.layers ?? []).filter((layer) => !layers.includes(layer));
  if (stale.length === 0 || draft.peek() !== changed) return;
  apply(() => ({ layers }));
  showNote(
    'The tracks are now split another way',
    `The settings for ${stale.map(({ track }) => String(track)).join(', ')} were removed.`,
  );
}

function PianoRoll({ track, song }: { track: MidiTrack; song: MidiDescription }): JSX.Element {
  const notes = track.notes.slice(0, MOST_NOTES_DRAWN);
  if (notes.length === 0) return <p class="track-note">Added by the style</p>;
  const pitches = notes.map(({ pitch }) => pitch);
  const [low, high] = [Math.min(...pitches), Math.max(...pitches)];
  const height = Math.max(LEAST_SEMITONES, high - low) * 1.3;
  const beats = song.loop.end + song.pickupBeats;
  return (
    <svg
      viewBox={`${-song.pickupBeats} ${-(high + low + height) / 2} ${beats} ${height}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={count(track.notes.length, 'note')}
    >
      <path
        class="track-notes"
        d={notes
          .map(
            ({ beat, length, pitch }) =>
              `M${beat.toFixed(2)} ${-pitch}h${Math.max(length * 0.9, beats / 300).toFixed(2)}`,
          )
          .join('')}
      />
    </svg>
  );
}

interface TrackProps {
  name: string;
  section: ScoreMidiSection;
  song: MidiDescription;
  index: number;
}

function MidiTrackRow({ name, section, song, index }: TrackProps): JSX.Element {
  const track = song.tracks[index]!;
  const own = layerOf(section.layers ?? [], song.tracks, index);
  const set = (label: string, change: Partial<MidiLayer> | null): void =>
    void changeMidi(name, `Changed ${track.name}, ${label.toLowerCase()}`, ({ layers = [] }) => ({
      layers: withTrackChanged(layers, song.tracks, index, change),
    }));
  const select = (
    label: string,
    key: keyof MidiLayer,
    found: unknown,
    options: Options,
    other?: string,
  ): JSX.Element => (
    <Select
      label={label}
      fullLabel={`${label}: ${track.name}`}
      value={own?.[key] ?? found}
      options={options}
      other={other}
      onChange={(next) => set(label, { [key]: next })}
    />
  );
  const instruments: Options = [
    [undefined, track.program ? words(track.program) : "The style's"],
    ...Object.keys(draft.value!.score.instruments ?? {}).map((key) => [key, key] as const),
    ...STYLE_INSTRUMENTS.map((key) => [key, `The style's ${key}`] as const),
  ];
  return (
    <Track
      section={name}
      name={track.name}
      index={index}
      picture={<PianoRoll track={track} song={song} />}
      controls={
        <>
          {section.arrange &&
            track.number !== null &&
            select(
              'Role',
              'role',
              track.role,
              ROLES.map((role) => [role, words(role)]),
            )}
          {select('Plays from', 'from', track.from, EDGES, edgeText(track.from))}
        </>
      }
    >
      <div class="fields">
        {select(
          'Instrument',
          'instrument',
          track.instrument,
          instruments,
          typeof track.instrument === 'number' ? `Program ${track.instrument}` : undefined,
        )}
        {select('Plays up to', 'to', track.to ?? 5, EDGES, edgeText(track.to))}
        {select('Follows mood', 'mood', undefined, moodOptions())}
        <Field label="Gain">
          <NumberEntry
            label={`Gain: ${track.name}`}
            value={own?.gain}
            placeholder={String(track.gain ?? 1)}
            min={0}
            step={0.05}
            onCommit={(gain) => set('Gain', { gain })}
            onClear={() => set('Gain', { gain: undefined })}
          />
        </Field>
      </div>
      {own && (
        <div class="row">
          <button class="button small quiet" onClick={() => set('All', null)}>
            <Icon name="reset" />
            Back to what was found
          </button>
        </div>
      )}
    </Track>
  );
}

export function MidiTracks({ name, section }: { name: string; section: ScoreMidiSection }): JSX.Element {
  const { arrange, layers, midi } = section;
  const ids = [midi].flat().map((path) => draft.value!.files[path]?.id);
  const song = useAsync(async () => {
    const file = await fileOf(section);
    return describeMidi(file, { arrange, layers: await fittingLayers(file, section) });
  }, [JSON.stringify([ids, arrange, layers])]);
  if (song instanceof Error) return <Warnings label="Problem" texts={[song.message]} />;
  return (
    <>
      <div class="row spread">
        <Switch
          label="Arrange it for five levels"
          checked={arrange === true}
          onChange={(on) =>
            void changeMidi(name, on ? `Arranged ${name}` : `Played ${name} as written`, () => ({
              arrange: on || undefined,
            }))
          }
        />
        {song && (
          <span class="hint">
            {count(song.bars.length, 'bar')}, written at {Math.round(song.bpm)} BPM
          </span>
        )}
      </div>
      <p class="eyebrow track-columns" aria-hidden="true">
        {arrange && <span>Role</span>}
        <span>Plays from</span>
      </p>
      {song && (
        <ul class="tracks" aria-label="Tracks">
          {song.tracks.map((track, i) => (
            <MidiTrackRow key={`${track.name} ${i}`} name={name} section={section} song={song} index={i} />
          ))}
        </ul>
      )}
    </>
  );
}
