import { type FullStyle, instrumentsIn } from '../../styles/index.js';
import { fitPattern } from './rhythm.js';
import { ACCENTS, type AddedNote, patternOf, type Setting } from './setting.js';

/** The style's drums that go with a file's own kit. */
export const ACCENT_DRUMS: readonly string[] = ['crash', 'tom'];

/** General MIDI's keys. */
const KICKS = [35, 36];
const CRASHES = [49, 52, 55, 57];
/** Tunes the tom down to a war drum. */
const LOW_TOM = -7;

/** The drums that a style plays at any level. */
export function addedDrums(style: FullStyle): string[] {
  return [...new Set(style.levels.flatMap(instrumentsIn))].filter((name) => {
    const { layer, note } = style.instruments[name]!;
    return layer === 'percussion' && !note;
  });
}

/** The style's kit, for a file that has none. */
export function drums(setting: Setting): AddedNote[] {
  return addedDrums(setting.style).flatMap((key) =>
    fitPattern(patternOf(setting, key) ?? '.', setting).map(({ beat, length, sign }) => {
      const pitch = Number(sign) ? 2 * (Number(sign) - 5) : 0;
      return { key, beat, held: length, pitch, velocity: ACCENTS[sign] ?? 0.7 };
    }),
  );
}

/** Weight for the file's own kit: a low drum with its kicks on the strong beats, and a crash with the one that opens a phrase. */
export function accents({ bar, index, drums: written }: Setting): AddedNote[] {
  const inBar = written.filter(({ beat }) => beat >= bar.start && beat < bar.start + bar.beats);
  const kicks = inBar.filter(({ pitch }) => KICKS.includes(pitch));
  const near = (beat: number, notes: typeof written): typeof written =>
    notes.filter((note) => Math.abs(note.beat - beat) < 0.1);
  const strong = bar.pulses.length % 2 ? [0] : [0, bar.beats / 2];
  return strong.flatMap((place) => {
    const [kick] = near(bar.start + place, kicks);
    if (!kick) return [];
    const stroke = { beat: kick.beat, held: 1 };
    const hasCrash = near(kick.beat, written).some(({ pitch }) => CRASHES.includes(pitch));
    const crash =
      index === 0 && place === 0 && !hasCrash ? [{ ...stroke, key: 'crash', pitch: 0, velocity: 0.9 }] : [];
    return [{ ...stroke, key: 'tom', pitch: LOW_TOM, velocity: place === 0 ? 1 : 0.7 }, ...crash];
  });
}
