/** What every page says where it would have drawn with WebGL. */
export const NO_WEBGL =
  'This picture needs WebGL, which this browser has turned off or does not have. Turn on hardware acceleration in its settings, or try another browser.';

export function hasWebGl(version: 'webgl' | 'webgl2' = 'webgl'): boolean {
  const context = document.createElement('canvas').getContext(version) as WebGLRenderingContext | null;
  // A page may hold only a few contexts.
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}
