import base64 from './assembly/index.ts?assemblyscript';

/** The WebAssembly that mixes the voices. */
export function kernelBinary(): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** False in a browser that has no SIMD, and on a page whose Content-Security-Policy refuses WebAssembly. */
export async function canRun(binary: BufferSource): Promise<boolean> {
  try {
    await WebAssembly.compile(binary);
    return true;
  } catch {
    return false;
  }
}
