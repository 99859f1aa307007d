export { autoUpdate } from '../core/index.js';
export * from './game.js';
