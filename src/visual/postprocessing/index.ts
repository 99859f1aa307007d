export type { LightTarget, PointLight, PointLightOptions, ScreenPoint } from '../lights/types.js';
export type { Lighting, LightSettings } from '../look/settings.js';
export type { LightQuality } from '../shader/quality.js';
export { TensionEffect } from './effect.js';
