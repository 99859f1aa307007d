import { expect, it } from 'vitest';
import { renderAudio } from '../../../src/audio/index.js';
import { loudness, truePeak } from '../support/analysis.js';
import { expectRecordedBalance } from './balance.js';
import { STYLES } from './rig.js';

const CASES = STYLES.flatMap((style) => [[style, 'Ab', 1] as const, [style, 'F', 2] as const]);

it.each(CASES)(
  '%s keeps its balance in the key of %s, and grows louder at each level',
  async (style, key, seed) => {
    let below = -32;
    for (const level of [1, 2, 3, 4, 5]) {
      const sound = await renderAudio(
        { duration: 12, levels: [[0, level]] },
        { seed, profile: { audio: { style, key } } },
      );
      expectRecordedBalance(sound, style, `at level ${level}`);
      expect(truePeak(sound)).toBeLessThan(-1);
      expect(loudness(sound), `level ${level}`).toBeGreaterThan(below + 1);
      below = loudness(sound);
    }
    expect(Math.abs(below + 18)).toBeLessThan(1.5);
  },
);
