import type { Style } from '../../../src/audio/index.js';
import { BUILT_IN_STYLES, loadBuiltInStyle } from '../../../src/audio/styles/built-in/index.js';
import { resolveStyles } from '../../../src/audio/styles/resolve.js';
import type { FullStyle } from '../../../src/audio/styles/types.js';

/** Every built-in style, loaded. */
export const ALL_STYLES: Record<string, FullStyle> = Object.fromEntries(
  await Promise.all(BUILT_IN_STYLES.map(async (name) => [name, await loadBuiltInStyle(name)])),
);

/** A user's style, completed. A mistake throws at the call. */
export function resolveStyle(style: unknown): Promise<FullStyle> {
  return resolveStyles({ mine: style as Style })
    .get('mine')!
    .load();
}
