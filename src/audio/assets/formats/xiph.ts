// Ogg and FLAC, which keep their loop points in the same kind of comments.
import type { Seconds } from '../../../core/math.js';
import { bigEndian, littleEndian, type SoundHeader, textAt } from './bytes.js';

const OPUS_RATE = 48000;

/** A count of samples or, as SDL and ZDoom also read it, a time such as `1:02.5`. */
function timeOf(text: string, sampleRate: number): Seconds {
  if (/^\d+$/.test(text)) return Number(text) / sampleRate;
  return text.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
}

function loopIn(comments: Uint8Array, sampleRate: number): SoundHeader['loop'] {
  const times: Record<string, Seconds> = {};
  for (let at = littleEndian(comments, 0) + 8, length = 1; length && at < comments.length; at += 4 + length) {
    length = littleEndian(comments, at);
    const comment = textAt(comments, at + 4, Math.min(length, 64));
    const [, name, value] = /^LOOP[-_]?(START|LENGTH|END)=\s*([\d:.]+)\s*$/i.exec(comment) ?? [];
    if (name) times[name.toLowerCase()] = timeOf(value!, sampleRate);
  }
  const { start = 0, length, end } = times;
  if (Object.keys(times).length === 0) return undefined;
  return { start, end: length ? start + length : end || Infinity };
}

function streamInfo(block: Uint8Array): { sampleRate: number; channels: number; samples: number } {
  return {
    sampleRate: bigEndian(block, 10, 3) >> 4,
    channels: ((bigEndian(block, 12, 1) >> 1) & 7) + 1,
    samples: bigEndian(block, 13, 5) % 2 ** 36,
  };
}

export function flacHeader(bytes: Uint8Array): SoundHeader {
  const { sampleRate, channels, samples } = streamInfo(bytes.subarray(8));
  let loop: SoundHeader['loop'];
  for (let at = 4, isLast = false; !isLast && at < bytes.length;) {
    const end = at + 4 + bigEndian(bytes, at + 1, 3);
    if ((bytes[at]! & 0x7f) === 4) loop = loopIn(bytes.subarray(at + 4, end), sampleRate);
    [isLast, at] = [bytes[at]! > 0x7f, end];
  }
  return { seconds: samples / sampleRate, channels, loop };
}

/** The first two packets of the first stream, and the position that its last page reaches. */
function readPages(bytes: Uint8Array): { packets: Uint8Array[]; samples: number } {
  const packets: Uint8Array[] = [];
  let parts: Uint8Array[] = [];
  let samples = 0;
  const [capture, stream] = [bigEndian(bytes, 0), littleEndian(bytes, 14)];
  for (let at = 0; bigEndian(bytes, at) === capture;) {
    const isOwn = littleEndian(bytes, at + 14) === stream;
    // A page on which no packet ends has -1.
    if (isOwn && bytes[at + 13] === 0) samples = littleEndian(bytes, at + 6, 7);
    const lengths = bytes.subarray(at + 27, at + 27 + bigEndian(bytes, at + 26, 1));
    at += 27 + lengths.length;
    for (const length of lengths) {
      at += length;
      if (!isOwn || packets.length === 2) continue;
      parts.push(bytes.subarray(at - length, at));
      if (length === 255) continue;
      const packet = new Uint8Array(255 * (parts.length - 1) + length);
      parts.forEach((part, i) => packet.set(part, 255 * i));
      packets.push(packet);
      parts = [];
    }
  }
  return { packets, samples };
}

export function oggHeader(bytes: Uint8Array): SoundHeader {
  const { packets, samples } = readPages(bytes);
  const [first = bytes, comments = new Uint8Array()] = packets;
  const describe = (sampleRate: number, channels: number | undefined, skipped: number): SoundHeader => ({
    seconds: samples / sampleRate,
    channels,
    loop: loopIn(comments.subarray(skipped), sampleRate),
  });
  if (textAt(first, 1, 6) === 'vorbis') return describe(littleEndian(first, 12), first[11], 7);
  if (textAt(first, 0, 8) === 'OpusHead') return describe(OPUS_RATE, first[9], 8);
  if (textAt(first, 1, 4) !== 'FLAC') return {};
  const { sampleRate, channels } = streamInfo(first.subarray(17));
  return describe(sampleRate, channels, 4);
}
