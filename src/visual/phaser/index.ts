export { attachPhaser, type PhaserLightOptions } from './attach.js';
