// Renders each kind of sound in a bank by itself.
import { renderAudio, type RenderOptions, renderWatched } from '../audio/offline/render.js';
import type { Score } from '../audio/score/types.js';
import type { Seconds } from '../core/math.js';
import { type Profile, type ProfileInput, mergeProfile } from '../core/profile/index.js';
import { LEAD, SAMPLE_RATE } from './manifest.js';
import { audibleFrames, cut, fadeOut, frameAt, type Samples } from './samples.js';
import type { Situation } from './situations.js';
import { LONGEST_TAKE, Take } from './take.js';

/** The music to render. */
export interface BankMusic extends Pick<RenderOptions, 'files' | 'seed'> {
  score?: Score;
  signal: AbortSignal;
}

/** Each bed of ambience, with the level at which it is at home. */
export const AMBIENCE = { ambientCalm: 1, ambientMedium: 3, ambientHigh: 5 } as const;
type Bed = keyof typeof AMBIENCE;

/** Whole bars at 60, 120 and 160 BPM. */
const BED_START: Seconds = 12;
const BED_LENGTH: Seconds = 24;
const BED_CROSSFADE: Seconds = 3;
const LONGEST_STINGER: Seconds = 30;

/** The profile with at most one of the sounds that a player mixes for itself, at full gain. */
function withOnly(profile: Profile, layer?: Bed | 'heartbeat'): ProfileInput {
  const layers = [...Object.keys(AMBIENCE), 'heartbeat'].map((name) => [name, [[0, Number(name === layer)]]]);
  const stingers = Object.keys(profile.audio.stingers).map((cue) => [cue, null]);
  return mergeProfile(profile, {
    audio: { layers: Object.fromEntries(layers), stingers: Object.fromEntries(stingers) },
  });
}

export async function renderPiece(
  situation: Situation,
  music: BankMusic,
): Promise<ReturnType<Take['finish']>> {
  const { level, rule, profile } = situation;
  const take = new Take(situation);
  const buffer = await renderWatched(
    {
      duration: LONGEST_TAKE,
      levels: [[0, level]],
      onUpdate(bus, time) {
        if (time > 0) return;
        bus.setTension(level, rule.room);
        for (const mood of rule.moods) bus.setMood(mood, 1, { fade: 0 });
      },
    },
    {
      ...music,
      score: music.score && { ...music.score, stingers: {} },
      profile: withOnly(profile),
      sampleRate: SAMPLE_RATE,
    },
    take,
  );
  return take.finish(buffer);
}

async function renderLayer(
  profile: Profile,
  layer: Bed | 'heartbeat',
  level: number,
  duration: Seconds,
  { seed, signal }: BankMusic,
): Promise<{ buffer: AudioBuffer; beats: Seconds[] }> {
  const beats: Seconds[] = [];
  const buffer = await renderAudio(
    { duration, levels: [[0, level]] },
    {
      seed,
      signal,
      profile: withOnly(profile, layer),
      volumes: { music: 0 },
      sampleRate: SAMPLE_RATE,
      onStep({ step, time }) {
        if (step % 4 === 0) beats.push(time);
      },
    },
  );
  return { buffer, beats };
}

export async function renderBed(
  profile: Profile,
  bed: Bed,
  music: BankMusic,
): Promise<{ samples: Samples; loopStart: Seconds }> {
  const { buffer } = await renderLayer(profile, bed, AMBIENCE[bed], BED_START + BED_LENGTH, music);
  const [start, length] = [frameAt(BED_START), frameAt(BED_LENGTH)];
  // Its end fades into what came before its start. The two are unlike, so their powers add.
  const samples = cut(buffer, length, (rendered, i) => {
    const kept = fadeOut(i, length, BED_CROSSFADE);
    const before = kept < 1 ? rendered[start + i - length]! : 0;
    return Math.sqrt(kept) * rendered[start + i]! + Math.sqrt(1 - kept) * before;
  });
  return { samples, loopStart: LEAD };
}

/** One beat of the heart, at level 4. */
export async function renderHeartbeat(profile: Profile, music: BankMusic): Promise<Samples> {
  const { buffer, beats } = await renderLayer(profile, 'heartbeat', 4, 3, music);
  const [start, end] = [frameAt(beats[0]!), frameAt(beats[1]!)];
  return cut(buffer, end - start, (rendered, i) => rendered[start + i]! * fadeOut(start + i, end, 0.03));
}

/** Undefined if the cue is silent. */
export async function renderStinger(
  profile: Profile,
  cue: string,
  music: BankMusic,
): Promise<Samples | undefined> {
  let isDue = true;
  const buffer = await renderAudio(
    {
      duration: LONGEST_STINGER,
      levels: [[0, 3]],
      onUpdate(bus, time) {
        if (time < 0.1 || !isDue) return;
        isDue = false;
        bus.cue(cue);
      },
    },
    { ...music, profile, volumes: { music: 0, ambient: 0, heartbeat: 0 }, sampleRate: SAMPLE_RATE },
  );
  const frames = audibleFrames(buffer);
  if (!frames) return undefined;
  const { start, end } = frames;
  return cut(buffer, end - start, (rendered, i) => rendered[start + i]! * fadeOut(start + i, end, 0.01));
}
