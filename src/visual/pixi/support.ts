/** Why a renderer of Pixi cannot draw the lighting, if it cannot. */
export function whyUnsupported(renderer: string, version: string): string | undefined {
  if (renderer === 'canvas') return "Pixi's canvas renderer draws no filters. Use attachCss.";
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (renderer !== 'webgpu' || major > 8 || minor >= 23) return undefined;
  return `on WebGPU the lighting needs Pixi 8.23 or later, and this is ${version}. Update Pixi, or pass preference: 'webgl' to app.init.`;
}
