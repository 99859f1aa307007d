// What each style measures at each level, over eight bars of rendered sound.
import { renderAudio } from 'tension-engine/audio';
import { STYLES } from '../tests/audio/composer/rig.js';
import * as measure from '../tests/audio/support/analysis.js';

const TEMPOS = [60, 90, 120, 140, 160];

export default async function run(): Promise<object[]> {
  const rows: object[] = [];
  const [treble, width]: [number[], number[]] = [[], []];
  let [peak, tempoError] = [-Infinity, 0];
  for (const style of STYLES) {
    for (const [index, bpm] of TEMPOS.entries()) {
      const duration = (8 * 4 * 60) / bpm;
      const sound = await renderAudio(
        { duration, levels: [[0, index + 1]] },
        { profile: { audio: { style } } },
      );
      const onsets = (measure.onsets(sound).length / duration).toFixed(1);
      const unit = `LUFS, ${onsets} onsets a second`;
      rows.push({ name: `${style} at level ${index + 1}`, value: measure.loudness(sound), unit });
      treble.push(10 * Math.log10(measure.shareAbove(sound, 5000)));
      width.push(20 * Math.log10(measure.stereoWidth(sound)));
      peak = Math.max(peak, measure.truePeak(sound));
      tempoError = Math.max(tempoError, Math.abs(measure.tempo(sound, bpm * 0.8, bpm * 1.25) - bpm));
    }
  }
  return [
    ...rows,
    { name: 'least energy above 5 kHz', value: Math.min(...treble), unit: 'dB', atLeast: -38 },
    { name: 'most energy above 5 kHz', value: Math.max(...treble), unit: 'dB', atMost: -17 },
    { name: 'narrowest, side against mid', value: Math.min(...width), unit: 'dB', atLeast: -6 },
    { name: 'widest, side against mid', value: Math.max(...width), unit: 'dB', atMost: 0 },
    { name: 'highest true peak', value: peak, unit: 'dBTP', atMost: -1 },
    { name: 'worst error of tempo', value: tempoError, unit: 'BPM', atMost: 0.5 },
  ];
}
