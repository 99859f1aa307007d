import { bigEndian, type SoundHeader, textAt } from './bytes.js';

/** Samples that every MP3 decoder adds at the start, and that LAME adds unless its header says otherwise. */
const DECODER_DELAY = 529;
const ENCODER_DELAY = 576;
/** In kilobits a second: of MPEG 1, and of the versions for lower sample rates. */
const BIT_RATES = [
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];

function isFrame(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === 0xff && (bytes[at + 1]! & 0xe6) === 0xe2;
}

/** Where the bytes run out, the rest is taken to have the highest bit rate. */
function countFrames(bytes: Uint8Array, size: number, frame: number, sampleRate: number): number {
  const rates = BIT_RATES[frame === 1152 ? 0 : 1]!;
  const lengthAt = (rate: number): number => Math.floor((125 * frame * rate) / sampleRate);
  let [at, count] = [0, 0];
  for (let rate; isFrame(bytes, at) && (rate = rates[bytes[at + 2]! >> 4]); count++)
    at += lengthAt(rate) + ((bytes[at + 2]! >> 1) & 1);
  return count + (size - bytes.length) / (lengthAt(rates.at(-1)!) + 1);
}

/** No browser removes the padding from a file with no Xing or Info header, and WebKitGTK from none at all. */
export function mp3Header(bytes: Uint8Array, size: number): SoundHeader | undefined {
  const [, kind = 0, rates = 0, mode = 0] = bytes.subarray(0, 4);
  const slower = [4, 0, 2, 1][(kind >> 3) & 3]!;
  const sampleRate = [44100, 48000, 32000][(rates >> 2) & 3]! / slower;
  if (!isFrame(bytes, 0) || !Number.isFinite(sampleRate)) return undefined;
  const frame = slower === 1 ? 1152 : 576;
  const found = textAt(bytes, 0, 48).search(/Xing|Info/);
  const flags = found < 0 ? 0 : bigEndian(bytes, found + 4);
  const frames = flags & 1 ? bigEndian(bytes, found + 8) : countFrames(bytes, size, frame, sampleRate);
  const header = { seconds: (frames * frame) / sampleRate, channels: mode >> 6 === 3 ? 1 : 2 };
  if (found < 0)
    return { ...header, soundIn: () => ({ start: (ENCODER_DELAY + DECODER_DELAY) / sampleRate }) };

  // The encoder's own tag follows whichever of these fields are there: frames, bytes, seek table, quality.
  const tag = [4, 4, 100, 4].reduce((end, length, bit) => end + ((flags >> bit) & 1) * length, found + 8);
  if (!(flags & 1) || !/^(LAME|Lav)/.test(textAt(bytes, tag, 4))) return header;
  const [start, end] = [bigEndian(bytes, tag + 21, 3) >> 12, bigEndian(bytes, tag + 21, 3) & 0xfff];
  const music = frames * frame - start - end;

  // What each way of decoding adds to the length, and how much of that is at the start.
  const ways = [
    [0, 0],
    [start + end, start + DECODER_DELAY],
    [start + end - DECODER_DELAY, start],
    [start + end + frame, start + DECODER_DELAY + frame],
  ] as const;
  return {
    ...header,
    soundIn(decoded) {
      const way = ways.find(([extra]) => Math.abs(decoded * sampleRate - music - extra) < 100);
      return way ? { start: way[1] / sampleRate, duration: music / sampleRate } : { start: 0 };
    },
  };
}
