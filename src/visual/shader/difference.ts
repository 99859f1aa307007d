// For a picture that is already on the screen unlit, blend modes and all. Normal blending gives
// `added + under * (1 - taken)`. The two are chosen so that this is the lit colour where `under` is the unlit one,
// and both go to 0 as the look fades, whatever is under. A shadow that multiplies is black when drawn apart, so black
// gets nothing added.

export const DIFFERENCE_GLSL = `
vec4 tensionDifference(vec4 unlit, vec3 lit) {
  vec3 lost = (unlit.rgb - lit) / (unlit.rgb + 0.01);
  float taken = unlit.a * max(0.0, max(lost.r, max(lost.g, lost.b)));
  float shown = min(1.0, 32.0 * max(unlit.r, max(unlit.g, unlit.b)));
  return vec4(shown * max(lit - unlit.rgb * (1.0 - taken), 0.0), taken);
}`;

export const DIFFERENCE_WGSL = `
fn tensionDifference(unlit: vec4f, lit: vec3f) -> vec4f {
  let lost = (unlit.rgb - lit) / (unlit.rgb + 0.01);
  let taken = unlit.a * max(0.0, max(lost.r, max(lost.g, lost.b)));
  let shown = min(1.0, 32.0 * max(unlit.r, max(unlit.g, unlit.b)));
  return vec4f(shown * max(lit - unlit.rgb * (1.0 - taken), vec3f(0.0)), taken);
}`;
