import { bigEndian, type SoundHeader, textAt } from './bytes.js';

const FRAME = 1024;
const SAMPLE_RATES = [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000];
const APPLE_PADDING = 2112;

/** For a file that does not declare its padding. ffmpeg adds one frame, and signs its work. Others follow Apple. */
function assumePadding(text: string, samples: number, sampleRate: number): SoundHeader['soundIn'] {
  const padding = /Lav[cf]/.test(text) ? FRAME : APPLE_PADDING;
  return (decoded) => {
    const removed = samples - decoded * sampleRate;
    return { start: Math.max(0, padding - (removed > 100 ? removed : 0)) / sampleRate };
  };
}

/** Raw AAC: frames, with nothing around them. */
export function adtsHeader(bytes: Uint8Array): SoundHeader | undefined {
  let samples = 0;
  for (let at = 0; (bigEndian(bytes, at, 2) & 0xfff6) === 0xfff0; samples += FRAME)
    at += Math.max(7, (bigEndian(bytes, at + 3, 3) >> 5) & 0x1fff);
  const sampleRate = SAMPLE_RATES[(bigEndian(bytes, 2, 1) >> 2) & 15];
  if (!samples || !sampleRate) return undefined;
  return {
    seconds: samples / sampleRate,
    channels: (bigEndian(bytes, 2, 2) >> 6) & 7 || undefined,
    soundIn: assumePadding(textAt(bytes, 0, 64), samples, sampleRate),
  };
}

/** The contents of every box at a path such as `mdia/mdhd`. */
function boxesAt(bytes: Uint8Array, path: string): Uint8Array[] {
  const [name, ...rest] = path.split('/');
  const found: Uint8Array[] = [];
  for (let at = 0, length = 8; length >= 8 && at + 8 <= bytes.length; at += length) {
    const isLong = bigEndian(bytes, at) === 1;
    length = isLong ? bigEndian(bytes, at + 8, 8) : bigEndian(bytes, at);
    if (textAt(bytes, at + 4, 4) === name) found.push(bytes.subarray(at + (isLong ? 16 : 8), at + length));
  }
  return rest.length > 0 ? found.flatMap((box) => boxesAt(box, rest.join('/'))) : found;
}

/** A movie's or a track's ticks in a second, and its length in them. */
function clockOf(box: Uint8Array): [rate: number, length: number] {
  return box[0] ? [bigEndian(box, 20), bigEndian(box, 24, 8)] : [bigEndian(box, 12), bigEndian(box, 16)];
}

/** The samples of padding and of sound, from iTunes's tag or from the edit list. */
function declaredIn(
  tags: string,
  edits: Uint8Array | undefined,
  samplesPerTick: number,
): [padding: number, sound: number] | undefined {
  const [, padding, sound] = /iTunSMPB[^]{0,24}? \w{8} (\w{8}) \w{8} (\w{16})/.exec(tags) ?? [];
  if (padding) return [parseInt(padding, 16), parseInt(sound!, 16)];
  const width = edits?.[0] ? 8 : 4;
  const start = edits && bigEndian(edits, 8 + width, width);
  // An edit that starts at 0 declares nothing, and one at -1 is a delay.
  return start && start < 2 ** 31 ? [start, bigEndian(edits, 8, width) * samplesPerTick] : undefined;
}

export function mp4Header(bytes: Uint8Array): SoundHeader {
  const first = (within: Uint8Array, path: string): Uint8Array =>
    boxesAt(within, path)[0] ?? new Uint8Array();
  const movie = first(bytes, 'moov');
  const track = boxesAt(movie, 'trak').find((each) => textAt(first(each, 'mdia/hdlr'), 8, 4) === 'soun');
  if (!track) return {};
  const [sampleRate, samples] = clockOf(first(track, 'mdia/mdhd'));
  const format = first(track, 'mdia/minf/stbl/stsd');
  const header = { seconds: samples / sampleRate, channels: bigEndian(format, 32, 2) || undefined };
  if (textAt(format, 12, 4) !== 'mp4a' || !sampleRate) return header;

  const tags = textAt(first(movie, 'udta'), 0, Infinity);
  const [edits] = boxesAt(track, 'edts/elst');
  const declared = declaredIn(tags, edits, sampleRate / clockOf(first(movie, 'mvhd'))[0]);
  if (!declared) return { ...header, soundIn: assumePadding(tags, samples, sampleRate) };
  const [padding, sound] = declared;
  const whole = bigEndian(first(track, 'mdia/minf/stbl/stsz'), 8) * FRAME;
  return {
    ...header,
    soundIn(decoded) {
      const miss = (...lengths: number[]): number =>
        Math.min(...lengths.map((length) => Math.abs(decoded * sampleRate - length)));
      const isLeft = miss(whole, padding + sound) + 2 < miss(whole - padding, sound);
      // An edit list often counts in milliseconds, while a track that ends within a frame ends with the sound.
      const exact = Math.abs(samples - padding - sound) < sampleRate / 500 ? samples - padding : sound;
      return { start: isLeft ? padding / sampleRate : 0, duration: exact / sampleRate || undefined };
    },
  };
}
