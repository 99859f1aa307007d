// The core for an engine with no DOM, timers or console. Its own loop calls `bus.update`, so `autoUpdate` is left out.
export { diffProfile, Replay } from '../core/index.js';
export * from './game.js';
