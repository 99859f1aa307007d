// What each style measures at each level, over three minutes of rendered sound.
import { renderAudio } from 'tension-engine/audio';
import { type Held, measureHeld, renderHeld } from '../tests/audio/composer/held-level.js';
import { STYLES } from '../tests/audio/composer/rig.js';
import * as measure from '../tests/audio/support/analysis.js';

const TEMPOS = [60, 90, 120, 140, 160];

async function form(style: string): Promise<object[]> {
  const levels: Held[] = [];
  for (const level of [1, 2, 3, 4, 5]) levels.push(measureHeld(await renderHeld(style, level)));
  const margins = levels.slice(2).map(({ quietest }, i) => quietest - levels[i]!.middle);
  return [
    ...levels.map(({ loudness, range, brightnessRange }, i) => ({
      name: `${style} at level ${i + 1}, range`,
      value: range,
      unit: `LU around ${loudness.toFixed(1)} LUFS, ${brightnessRange.toFixed(0)} semitones of brightness`,
      atLeast: i < 3 ? 5 : 3,
    })),
    {
      name: `${style}, quietest over the middle of two levels below`,
      value: Math.min(...margins),
      unit: 'LU',
      atLeast: 0,
    },
  ];
}

/** These need the whole spectrum, and eight bars are enough for them. */
async function tone(): Promise<object[]> {
  const [treble, width]: [number[], number[]] = [[], []];
  let [peak, tempoError] = [-Infinity, 0];
  for (const style of STYLES) {
    for (const [index, bpm] of TEMPOS.entries()) {
      const duration = (8 * 4 * 60) / bpm;
      const sound = await renderAudio(
        { duration, levels: [[0, index + 1]] },
        { profile: { audio: { style } } },
      );
      treble.push(10 * Math.log10(measure.shareAbove(sound, 5000)));
      width.push(20 * Math.log10(measure.stereoWidth(sound)));
      peak = Math.max(peak, measure.truePeak(sound));
      tempoError = Math.max(tempoError, Math.abs(measure.tempo(sound, bpm * 0.8, bpm * 1.25) - bpm));
    }
  }
  return [
    { name: 'least energy above 5 kHz', value: Math.min(...treble), unit: 'dB', atLeast: -38 },
    { name: 'most energy above 5 kHz', value: Math.max(...treble), unit: 'dB', atMost: -17 },
    { name: 'narrowest, side against mid', value: Math.min(...width), unit: 'dB', atLeast: -13 },
    { name: 'widest, side against mid', value: Math.max(...width), unit: 'dB', atMost: 0 },
    { name: 'highest true peak', value: peak, unit: 'dBTP', atMost: -1 },
    { name: 'worst error of tempo', value: tempoError, unit: 'BPM', atMost: 0.5 },
  ];
}

export default async function run(): Promise<object[]> {
  const rows: object[] = [];
  for (const style of STYLES) rows.push(...(await form(style)));
  return [...rows, ...(await tone())];
}
