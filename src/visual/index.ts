export type { Accent, LightCue, LightProfile } from '../core/profile/light.js';
export { attachCss } from './css/index.js';
export { driveProperty, type Scrubbable, scrubTimeline } from './drive.js';
export type { AccentLevels } from './look/kick-player.js';
export { Look, type LookAdapter } from './look/look.js';
export type { Lighting, LightOptions, LightQuality, LightSettings } from './look/settings.js';
export { LOOKS } from './presets.js';
export { lookShader } from './shader/glsl.js';
