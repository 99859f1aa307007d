import { expectThat } from '../../core/errors.js';

/** `low` has no grain and, of the accents, only shake. `high` adds chromatic aberration to `medium`. */
export type LightQuality = 'low' | 'medium' | 'high';

export function expectQuality(quality: unknown, field: string): asserts quality is LightQuality {
  const known = quality === 'low' || quality === 'medium' || quality === 'high';
  expectThat(known, field, 'low, medium or high', quality);
}
