import { messageOf } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { Refusal } from './failures.js';
import { type SoundHeader, textAt } from './formats/bytes.js';
import type { DecodedFile } from './types.js';

/** A browser decodes a file whole, and this much stereo is 350 MB for a moment. */
export const LONGEST_SONG: Seconds = 900;
/** A loop shorter than this is a sampler's, or a mistake. */
const SHORTEST_LOOP: Seconds = 0.1;

export function expectNoLonger(seconds: Seconds | undefined, longest: Seconds): void {
  if (seconds && seconds > longest + 1) {
    throw new Refusal(`it lasts over ${Math.floor(seconds / 60)} minutes, and the limit is ${longest / 60}`);
  }
}

export async function decodeFile(
  context: BaseAudioContext,
  bytes: ArrayBuffer,
  header: SoundHeader,
  path: string,
): Promise<DecodedFile> {
  if (textAt(new Uint8Array(bytes), 0, 4) === 'MThd') {
    throw new Error(`this is a MIDI file: make it a section, as in { "midi": ${JSON.stringify(path)} }`);
  }
  const buffer = await context.decodeAudioData(bytes).catch((cause: unknown) => {
    throw new Error(`could not decode: ${messageOf(cause)}`, { cause });
  });
  const { start: padding = 0, duration: declared = Infinity } = header.soundIn?.(buffer.duration) ?? {};
  const duration = Math.max(0, Math.min(declared, buffer.duration - padding));
  const loop = header.loop && { start: header.loop.start, end: Math.min(header.loop.end, duration) };
  const loops = loop && loop.end - loop.start >= SHORTEST_LOOP;
  return { path, buffer, padding, duration, loop: loops ? loop : undefined };
}
