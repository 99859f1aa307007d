export type { LightTarget, PointLight, PointLightOptions, ScreenPoint } from '../lights/types.js';
export type { Lighting, LightQuality, LightSettings } from '../look/settings.js';
export { attachPhaser, type PhaserLightOptions } from './attach.js';
