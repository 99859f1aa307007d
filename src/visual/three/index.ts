export type { Lighting, LightQuality, LightSettings } from '../look/settings.js';
export { attachThree } from './attach.js';
