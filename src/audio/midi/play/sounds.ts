import { clamp, type Seconds } from '../../../core/math.js';
import { loadProgram } from '../../styles/sampled/programs.js';
import { loadSampled } from '../../styles/sampled/sampled.js';
import type { ProgramRequest } from '../../styles/sampled/soundfont/types.js';
import type { SampledInstrument, Zone } from '../../sampler/types.js';
import type { Assets } from '../../assets/types.js';
import type { Score } from '../../score/types.js';
import type { StyleInstruments } from '../../styles/index.js';
import { ACCENT_DRUMS, addedDrums } from '../add/drums.js';
import { ADDED_INSTRUMENTS } from '../add/pitched.js';
import { drumFor, instrumentFor } from '../general-midi.js';
import type { Part, SoundNeed } from '../piece.js';

/** How to play some of a part's notes. */
export interface Sound {
  readonly instrument: SampledInstrument;
  readonly gain: number;
  readonly pan: number;
  /** Its fade in, which a short note has to hurry. */
  readonly attack: Seconds;
  /** For a drum that plays a key of the file: its pitch, from the note's. */
  readonly retune?: (pitch: number) => number;
}

/** A part's sounds: by program, by key on a drum track, and by the style's name for an addition. */
export type Sounds = Map<Part, Map<number | string, Sound>>;

/** The style's pitched instruments are all at one level. This is where a file's notes stand among its drums. */
const PITCHED_DECIBELS = -6;
/** An instrument that would ring on is damped over this long, so that a file's rests are heard. */
const DAMPING: Seconds = 1.5;
/** An added note that stops for the tune must be out of the way soon. */
const ADDED_RELEASE: Seconds = 0.6;

interface Need extends SoundNeed {
  readonly part: Part;
}

function needsOf(part: Part, style?: StyleInstruments): Need[] {
  const { addition } = part;
  if (part.gain === 0) return [];
  if (addition === 'drums' || addition === 'accents') {
    const names = addition === 'accents' ? ACCENT_DRUMS : style ? addedDrums(style.style) : [];
    return names.map((key) => ({ part, key, notes: [] }));
  }
  if (!addition) return [...part.needs, ...part.soloists].map((need) => ({ ...need, part }));
  const { name, range } = ADDED_INSTRUMENTS[addition];
  const pitches = Array.from({ length: range[1] - range[0] + 1 }, (_, i) => range[0] + i);
  return [{ part, key: name, notes: pitches.map((pitch) => ({ pitch })) }];
}

/** The General MIDI program that is asked for. Undefined if a name is. */
function programOf({ part, key }: Need): number | undefined {
  const wanted = part.instrument ?? (typeof key === 'number' ? key % 128 : key);
  return typeof wanted === 'number' ? wanted : undefined;
}

function pitchesOf({ notes }: Need): number[] {
  return [...new Set(notes.map(({ pitch }) => pitch))];
}

function requestFor({ part: { isDrums, instrument }, key, notes }: Need, program: number): ProgramRequest {
  const bank = instrument === undefined && !isDrums ? Number(key) >> 7 : 0;
  return { program, bank, isDrums, notes };
}

function plain(instrument: SampledInstrument): Sound {
  return { instrument, gain: 10 ** (PITCHED_DECIBELS / 20), pan: 0, attack: 0 };
}

async function collect(
  needs: Need[],
  load: (need: Need) => Promise<Sound | undefined>,
  advance?: (share: number) => void,
): Promise<Sounds> {
  let done = 0;
  const loaded = await Promise.all(
    needs.map((need) => load(need).finally(() => advance?.(++done / needs.length))),
  );
  const sounds: Sounds = new Map(needs.map(({ part }) => [part, new Map()]));
  needs.forEach(({ part, key }, i) => loaded[i] && sounds.get(part)!.set(key, loaded[i]));
  return sounds;
}

/** The sounds that the score's own `instruments` and `soundFont` give. They are the same in every style. */
export function loadScoreSounds(
  parts: readonly Part[],
  score: Score,
  files: Assets,
  advance: (share: number) => void,
): Promise<Sounds> {
  const instruments = new Map(Object.entries(score.instruments ?? {}));
  return collect(
    parts.flatMap((part) => needsOf(part)),
    async (need) => {
      const { instrument: name, isDrums } = need.part;
      const program = programOf(need);
      const sampled =
        program === undefined
          ? instruments.get(String(name ?? ''))
          : [...instruments.values()].find(({ programs }) => !isDrums && programs?.includes(program));
      if (sampled) return plain(await loadSampled(sampled, pitchesOf(need), files));
      if (!score.soundFont || program === undefined) return undefined;
      return plain(await loadProgram(score.soundFont, requestFor(need, program), files));
    },
    score.soundFont || score.instruments ? advance : undefined,
  );
}

async function loadStyleSound(need: Need, style: StyleInstruments): Promise<Sound> {
  const { part, key } = need;
  const program = programOf(need);
  if (style.style.soundFont && program !== undefined)
    return plain(await (await style.files()).loadProgram(requestFor(need, program)));
  const drum = part.isDrums && program !== undefined ? drumFor(Number(key) >> 7) : undefined;
  const name = drum?.[0] ?? (program === undefined ? String(part.instrument ?? key) : instrumentFor(program));
  const {
    note,
    decibels = 0,
    pan = 0,
    attack = 0,
  } = style.describe(name, `track "${part.name}": instrument`);
  const { zones } = await style.load(name, pitchesOf(need));
  const releaseOf = ({ release = DAMPING }: Zone): Seconds =>
    part.addition ? Math.min(release, ADDED_RELEASE) : release;
  const keepsPlace = !note || (part.addition && part.instrument === undefined);
  return {
    instrument: {
      zones: note ? zones.map((zone) => ({ ...zone, release: releaseOf(zone) })) : zones,
    },
    gain: 10 ** ((keepsPlace ? decibels : PITCHED_DECIBELS) / 20),
    pan: keepsPlace ? pan : 0,
    attack,
    retune:
      note || part.addition
        ? undefined
        : (pitch) => (part.isDrums ? (drum?.[1] ?? 0) : clamp(pitch - 60, -12, 12)),
  };
}

/** The sounds that a style gives to whatever `given` has none for. */
export function loadStyleSounds(
  parts: readonly Part[],
  style: StyleInstruments,
  given: Sounds,
): Promise<Sounds> {
  return collect(
    parts.flatMap((part) => needsOf(part, style)),
    async (need) => given.get(need.part)?.get(need.key) ?? loadStyleSound(need, style),
  );
}
