import type { Seconds } from '../../core/math.js';

/** Samples that every MP3 decoder adds at the start, and that LAME adds unless its header says otherwise. */
const DECODER_DELAY = 529;
const ENCODER_DELAY = 576;

/**
 * Reads an MP3's first frame, and returns the function that tells from the decoded length how much padding a browser
 * has left at the start. None removes it from a file with no Xing or Info header, and WebKitGTK from none at all.
 */
export function mp3Padding(bytes: Uint8Array): (decoded: Seconds) => Seconds {
  const text = (from: number, length: number): string =>
    String.fromCharCode(...bytes.subarray(from, from + length));
  const number = (from: number, length: number, base = 256): number =>
    bytes.subarray(from, from + length).reduce((sum, byte) => sum * base + byte, 0);
  let at = 0;
  while (text(at, 3) === 'ID3') at += 10 + number(at + 6, 4, 128) + (number(at + 5, 1) & 0x10 ? 10 : 0);
  const [sync, kind = 0, rates = 0] = bytes.subarray(at, at + 3);
  const slower = [4, 0, 2, 1][(kind >> 3) & 3]!;
  const sampleRate = [44100, 48000, 32000][(rates >> 2) & 3]! / slower;
  if (sync !== 0xff || (kind & 0xe6) !== 0xe2 || !Number.isFinite(sampleRate)) return () => 0;

  const found = text(at, 48).search(/Xing|Info/);
  if (found < 0) return () => (ENCODER_DELAY + DECODER_DELAY) / sampleRate;
  const flags = number(at + found + 4, 4);
  // The encoder's own tag follows whichever of these fields are there: frames, bytes, seek table, quality.
  const tag = [4, 4, 100, 4].reduce((end, size, bit) => end + ((flags >> bit) & 1) * size, at + found + 8);
  if (!(flags & 1) || !/^(LAME|Lav)/.test(text(tag, 4))) return () => 0;
  const [start, end] = [number(tag + 21, 3) >> 12, number(tag + 21, 3) & 0xfff];
  const frame = slower === 1 ? 1152 : 576;
  const music = number(at + found + 8, 4) * frame - start - end;

  // What each way of decoding adds to the length, and how much of that is at the start.
  const ways = [
    [0, 0],
    [start + end, start + DECODER_DELAY],
    [start + end - DECODER_DELAY, start],
    [start + end + frame, start + DECODER_DELAY + frame],
  ] as const;
  return (decoded) => {
    const way = ways.find(([extra]) => Math.abs(decoded * sampleRate - music - extra) < 100);
    return (way?.[1] ?? 0) / sampleRate;
  };
}
