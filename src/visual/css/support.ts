/**
 * Which blend modes a browser draws over a canvas. `CSS.supports` cannot tell, since WebKit accepts them all.
 * Safari before 18.2 then ignores `hue` and `saturation`, and WebKit on Linux and Windows ignores every one.
 */
export function blendSupport(): 'all' | 'no color' | 'none' {
  const { vendor, userAgent, platform } = navigator;
  const webKit =
    vendor.startsWith('Apple') || (userAgent.includes('AppleWebKit') && !userAgent.includes('Chrom'));
  if (!CSS.supports('mix-blend-mode', 'multiply') || (webKit && !/^(Mac|iP)/.test(platform))) return 'none';
  return webKit || !CSS.supports('mix-blend-mode', 'saturation') ? 'no color' : 'all';
}
