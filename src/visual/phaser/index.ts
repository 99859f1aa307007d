export type { LightTarget, PointLight, PointLightOptions, ScreenPoint } from '../lights/types.js';
export type { Lighting, LightSettings } from '../look/settings.js';
export type { LightQuality } from '../shader/quality.js';
export { attachPhaser, type PhaserLightOptions } from './attach.js';
export { connectPhaser, type ConnectPhaserOptions, type PhaserConnection } from './connect.js';
export type { GameAudio } from './sound.js';
