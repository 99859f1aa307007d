export type { Accent, LightCue, LightProfile } from '../core/profile/light.js';
export { attachCss } from './css/attach.js';
export { driveProperty, type Scrubbable, scrubTimeline } from './drive.js';
export type { LightTarget, LookView, PointLight, PointLightOptions, ScreenPoint } from './lights/types.js';
export {
  lockTimeline,
  type LockTimelineOptions,
  playTimeline,
  type PlayTimelineOptions,
} from './timelines.js';
export type { AccentLevels } from './look/screen-effect.js';
export { Look, type LookAdapter } from './look/look.js';
export type { Lighting, LightOptions, LightSettings } from './look/settings.js';
export { LOOKS } from './presets.js';
export { lookShader } from './shader/glsl.js';
export type { LightQuality } from './shader/quality.js';
export type { LightMap } from './shader/uniforms.js';
export type { UnlitObjects } from './look/unlit.js';
