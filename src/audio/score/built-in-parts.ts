import type { Parts } from '../transport/types.js';

/** What plays with no score. */
export const BUILT_IN_PARTS: Parts = { music: true, ambient: true, heartbeat: true };
/** What plays while the first score loads. */
export const WAITING_PARTS: Parts = { music: false, ambient: false, heartbeat: false };
