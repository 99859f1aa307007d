import type { Seconds } from '../../core/math.js';
import type { Assets, AssetSource, DecodedFile } from '../assets/types.js';
import { warnOfClipping } from '../score/recordings.js';
import type { ScoreLayer } from '../score/types.js';
import { copyChannels } from '../worker/channels.js';
import type { ClipHome } from './clip-homes.js';
import { type Clip, EDGE, SEAM } from './clip.js';
import { formByFile } from './file-loop.js';
import type { LayerForm } from './form.js';

/** How a file is to be cut. */
export interface Cut extends Pick<ScoreLayer, 'offset' | 'tail' | 'short'> {
  readonly form: LayerForm;
  readonly bpm: number;
  /** True if the file's own loop points come before the form's. */
  readonly byFile: boolean;
}

/** One take of a layer: the clip that loops, after the clip of its intro if it has one. */
export interface CutFile<Sound> {
  readonly clips: readonly Clip<Sound>[];
  readonly form: Pick<LayerForm, 'intro' | 'loop'>;
  readonly bytes: number;
  dispose(): void;
}

/** A file may be this much longer than its bars before it looks like a mistake. An encoder's padding is no longer. */
const PADDING: Seconds = 0.08;

function secondsOf({ form: { pickup, intro, loop }, bpm }: Cut): Seconds {
  return ((pickup + intro + loop) * 60) / bpm;
}

/** How far a file may ring on after its bars. */
function tailOf({ tail = 0 }: Cut): Seconds {
  return tail === true ? Infinity : Number(tail);
}

/** A warning, if the length of a file does not fit its bars. */
function checkLength(path: string, actual: Seconds, cut: Cut): string | undefined {
  const { offset, tail, short } = cut;
  const expected = secondsOf(cut);
  const isSlice = offset !== undefined && (offset === 0 || offset > PADDING);
  const lengths = `${path} lasts ${actual.toFixed(3)} s, but its bars take ${expected.toFixed(3)} s. Check bpm and bars`;
  if (actual < expected - EDGE && !short) return `${lengths}, or set "short": true.`;
  if (actual <= expected + PADDING || tail || isSlice) return undefined;
  return `${lengths}. Set "tail": true if it rings on, or "offset": 0 to use only its start.`;
}

async function cutFile<Sound>(
  home: ClipHome<Sound>,
  file: DecodedFile,
  given: Cut,
  assets: Assets,
): Promise<CutFile<Sound>> {
  const { path, buffer, padding, duration } = file;
  const { sampleRate } = buffer;
  const { bpm, offset = padding } = given;
  const { signal } = assets;
  const marked = given.byFile
    ? formByFile(file, given.form, bpm, (problem) => assets.warn(problem))
    : undefined;
  const cut = { ...given, form: marked ?? given.form };
  const length = padding + duration - offset;
  const problem = !marked && checkLength(path, Math.max(0, length), cut);
  if (problem) assets.warn(problem);
  await warnOfClipping(file, assets);

  const frames = (seconds: Seconds): number => Math.round(seconds * sampleRate);
  const from = frames(offset);
  const tail = tailOf(cut);
  const playsWhole = tail > 0 || length < secondsOf(cut) - EDGE;
  const end = frames(secondsOf(cut));
  const wanted = playsWhole ? Math.min(frames(length), end + frames(tail)) : end;
  const room = playsWhole ? 0 : frames(SEAM) + 1 + Math.max(0, from + end - buffer.length);
  const channels = await copyChannels(buffer, { from, to: from + Math.max(0, wanted), room, signal });
  const { pickup, intro, loop } = cut.form;
  const ending = !playsWhole ? 'loops' : wanted < frames(length) ? 'fades' : 'rings';
  const [lead, loopPoint] = [(pickup * 60) / bpm, intro && frames(((pickup + intro) * 60) / bpm)];
  const clips = await home.keep({ channels, sampleRate, lead, loopPoint, end, ending }, signal);
  const kept = clips.reduce((sum, clip) => sum + frames(clip.duration), 0);
  return {
    clips,
    form: { intro, loop },
    bytes: kept * home.bytesPerFrame(buffer.numberOfChannels),
    dispose: freeing(home, clips),
  };
}

/** Apart from `cutFile`, since a closure there would keep the whole decoded file in memory. */
function freeing<Sound>(home: ClipHome<Sound>, clips: readonly Clip<Sound>[]): () => void {
  return () => clips.forEach(({ sound }) => home.free(sound));
}

/** Sections that cut a file alike share the result. */
export function loadClips<Sound>(
  home: ClipHome<Sound>,
  src: AssetSource,
  cut: Cut,
  assets: Assets,
): Promise<CutFile<Sound>> {
  const { form, ...rest } = cut;
  const key = JSON.stringify([home.key, [src].flat(), form.pickup, form.intro, form.loop, rest]);
  const keeps = (seconds: Seconds, channels: number): number =>
    Math.min(seconds, secondsOf(cut) + tailOf(cut)) *
    assets.context.sampleRate *
    home.bytesPerFrame(channels);
  const make = (): Promise<CutFile<Sound>> =>
    assets.decode(src, (file) => cutFile(home, file, cut, assets), { keeps });
  return assets.share(key, make, ({ bytes }) => bytes);
}
