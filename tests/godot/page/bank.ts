import { zipForGodot } from '../../../demo/tune/godot/zip.js';

async function toBase64(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes]));
  await new Promise((resolve) => (reader.onload = resolve));
  return (reader.result as string).split(',')[1]!;
}

const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export async function zipOf(profile, score, files: Record<string, string>): Promise<string> {
  const blobs = Object.fromEntries(Object.entries(files).map(([name, data]) => [name, new Blob([bytesOf(data)])]));
  return toBase64(await zipForGodot(profile, { score, files: blobs }, new AbortController().signal, () => {}));
}

/** The left channel, as 32-bit floats. */
export async function decode(file: string): Promise<string> {
  const sound = await new OfflineAudioContext(1, 1, 44100).decodeAudioData(bytesOf(file).buffer);
  return toBase64(new Uint8Array(sound.getChannelData(0).buffer));
}
