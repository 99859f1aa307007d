import type { JSX } from 'preact';
import type { ScoreLayer, ScoreSection } from 'tension-engine/audio';
import type { DraftFile } from '../../state/score-draft.js';
import { blobOf, draft } from '../../state/score.js';
import { IconButton } from '../../ui/controls.js';
import { FileButton } from '../../ui/files.js';
import { Icon } from '../../ui/icon.js';
import { useAsync } from '../../ui/use-async.js';
import { editScore } from './editing.js';
import {
  EDGES,
  FADE_CURVES,
  moodOptions,
  type Options,
  ScoreNumber,
  ScoreSelect,
  ScoreSwitch,
  ScoreText,
} from './fields.js';
import { addToScore, setFile } from './opening.js';
import { PEAKS, type Peaks, peaksOf } from './peaks.js';
import { layerName } from './stems.js';
import { Track } from './track.js';

export const SOUND_FILES = 'audio/*,.ogg,.opus,.flac,.m4a,.webm';
const CHANNELS: Options = [
  ['music', 'Music'],
  ['ambient', 'Ambient'],
  ['heartbeat', 'Heartbeat'],
];
const MOST_BAR_LINES = 64;

/** The first of a source's files that this browser can decode. */
async function firstPeaks(files: readonly DraftFile[]): Promise<Peaks> {
  for (const file of files) {
    const blob = await blobOf(file);
    const peaks = blob && (await peaksOf(blob).catch(() => undefined));
    if (peaks) return peaks;
  }
  throw new Error('Missing. Drop the file here.');
}

/** The sound under its bar lines, so that a wrong tempo or count of bars can be seen. Pickup and tail are dimmed. */
function Waveform({ section, layer }: { section: ScoreSection; layer: ScoreLayer }): JSX.Element | null {
  const files = [layer.src].flat().flatMap((path) => draft.value!.files[path] ?? []);
  const peaks = useAsync(() => firstPeaks(files), [files.map(({ id }) => id).join()]);
  if (!peaks) return null;
  if (peaks instanceof Error) return <p class="track-note missing">{peaks.message}</p>;

  const { bpm, beatsPerBar = 4, metreChanges = [] } = section;
  const { bars, startBar = 1, pickupBeats = 0, offset = 0 } = layer;
  const lines = [offset + (pickupBeats * 60) / bpm];
  for (let i = 0; i < bars; i++) {
    const beats = metreChanges.findLast(({ bar }) => bar <= startBar + i)?.beatsPerBar ?? beatsPerBar;
    lines.push(lines[i]! + (Math.min(1, bars - i) * beats * 60) / bpm);
  }
  const [start, end] = [lines[0]!, lines.at(-1)!];
  const width = Math.max(peaks.seconds, end);
  const loudest = Math.max(0.01, ...peaks.heights);
  const edge = (side: number): string[] =>
    Array.from(
      peaks.heights,
      (height, i) => `${((i + 0.5) / PEAKS) * peaks.seconds} ${side * Math.max(0.015, height / loudest)}`,
    );
  return (
    <svg
      viewBox={`0 -1.15 ${width} 2.3`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`${peaks.seconds.toFixed(1)} seconds of sound`}
    >
      <path
        class="track-bars"
        d={(bars > MOST_BAR_LINES ? [start, end] : lines).map((at) => `M${at} -2V2`).join('')}
      />
      <path class="track-wave" d={`M${[...edge(1), ...edge(-1).reverse()].join('L')}z`} />
      <path class="track-outside" d={`M0 -2H${start}V2H0zM${end} -2H${width}V2H${end}z`} />
    </svg>
  );
}

function Variations({ path, layer }: { path: readonly (string | number)[]; layer: ScoreLayer }): JSX.Element {
  const { src, variations = [] } = layer;
  const remove = (index: number): void =>
    void editScore(
      [...path, 'variations'],
      variations.length > 1 ? variations.toSpliced(index, 1) : undefined,
    );
  return (
    <ul class="file-list" aria-label="Files">
      {[src, ...variations].map((source, i) => (
        <li key={i}>
          <span class="number">{[source].flat().join(' or ')}</span>
          {i > 0 && (
            <IconButton small icon="close" label={`Remove variation ${i}`} onClick={() => remove(i - 1)} />
          )}
        </li>
      ))}
    </ul>
  );
}

function StemLayer({
  name,
  section,
  index,
}: {
  name: string;
  section: ScoreSection;
  index: number;
}): JSX.Element {
  const layer = section.layers[index]!;
  const path = ['sections', name, 'layers', index];
  const of = layerName(layer);
  const field = (key: keyof ScoreLayer, label: string): { label: string; of: string; path: typeof path } => ({
    label,
    of,
    path: [...path, key],
  });
  return (
    <Track
      section={name}
      name={of}
      index={index}
      picture={<Waveform section={section} layer={layer} />}
      controls={<ScoreSelect {...field('from', 'Plays from')} options={EDGES} usual={1} />}
    >
      <div class="fields">
        <ScoreNumber {...field('bars', 'Bars')} />
        <ScoreNumber {...field('gain', 'Gain')} placeholder={1} step={0.05} />
        <ScoreSelect {...field('to', 'Plays up to')} options={EDGES} usual={5} />
        <ScoreNumber {...field('startBar', 'Starts at bar')} placeholder={1} />
        <ScoreNumber {...field('stopBar', 'Stops at bar')} placeholder="Never" />
        <ScoreNumber {...field('pickupBeats', 'Pickup beats')} placeholder={0} step={0.25} />
        <ScoreNumber {...field('offset', 'Skip, seconds')} placeholder="Auto" step={0.001} />
        <ScoreSelect {...field('mood', 'Follows mood')} options={moodOptions()} />
        <ScoreSelect {...field('fadeCurve', 'Fade')} options={FADE_CURVES} usual={undefined} />
        <ScoreSelect {...field('channel', 'Channel')} options={CHANNELS} usual="music" />
        <ScoreText {...field('name', 'Name')} placeholder={of} />
      </div>
      <div class="row switches">
        <ScoreSwitch {...field('tail', 'Has a tail')} />
        <ScoreSwitch {...field('once', 'Plays once')} />
        <ScoreSwitch {...field('short', 'Ends early')} />
      </div>
      <Variations path={path} layer={layer} />
      <div class="row">
        <FileButton
          class="small"
          accept={SOUND_FILES}
          onFiles={([file]) => void setFile([...path, 'src'], file!)}
        >
          Replace
        </FileButton>
        <FileButton
          class="small"
          accept={SOUND_FILES}
          onFiles={([file]) => void setFile([...path, 'variations', layer.variations?.length ?? 0], file!)}
        >
          Add a variation
        </FileButton>
        {section.layers.length > 1 && (
          <button
            class="button small quiet"
            onClick={() => editScore(path.slice(0, -1), section.layers.toSpliced(index, 1))}
          >
            <Icon name="remove" />
            Remove the layer
          </button>
        )}
      </div>
    </Track>
  );
}

export function StemLayers({ name, section }: { name: string; section: ScoreSection }): JSX.Element {
  return (
    <>
      <p class="eyebrow track-columns" aria-hidden="true">
        <span>Plays from</span>
      </p>
      <ul class="tracks" aria-label="Layers">
        {section.layers.map((layer, i) => (
          <StemLayer key={`${String(layer.src)} ${i}`} name={name} section={section} index={i} />
        ))}
      </ul>
      <div class="row">
        <FileButton
          multiple
          class="small"
          accept={SOUND_FILES}
          onFiles={(files) => void addToScore(files, name)}
        >
          Add a stem
        </FileButton>
      </div>
    </>
  );
}
