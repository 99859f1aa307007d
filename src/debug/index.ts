export { attachDebug, type DebugOptions, type DebugOverlay } from './overlay.js';
