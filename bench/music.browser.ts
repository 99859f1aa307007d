// What each style measures at each level, over eight bars of rendered sound.
import { renderAudio } from 'tension-engine/audio';
import { STYLES } from '../tests/audio/composer/rig.js';
import * as measure from '../tests/audio/support/analysis.js';

const TEMPOS = [60, 90, 120, 140, 160];

export default async function run(): Promise<object[]> {
  const rows: object[] = [];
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
      peak = Math.max(peak, measure.truePeak(sound));
      tempoError = Math.max(tempoError, Math.abs(measure.tempo(sound, bpm * 0.8, bpm * 1.25) - bpm));
    }
  }
  return [
    ...rows,
    { name: 'highest true peak', value: peak, unit: 'dBTP', atMost: -1 },
    { name: 'worst error of tempo', value: tempoError, unit: 'BPM', atMost: 0.5 },
  ];
}
