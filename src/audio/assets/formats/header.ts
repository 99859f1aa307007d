import { adtsHeader, mp4Header } from './aac.js';
import { bigEndian, type SoundHeader, textAt } from './bytes.js';
import { mp3Header } from './mp3.js';
import { wavHeader } from './wav.js';
import { webmHeader } from './webm.js';
import { flacHeader, oggHeader } from './xiph.js';

/** Reads a sound file without decoding it. `file` may be only the first part of one whose length is `size`. */
export function readHeader(file: Uint8Array, size: number = file.length): SoundHeader {
  let at = 0;
  while (textAt(file, at, 3) === 'ID3')
    at += 10 + bigEndian(file, at + 6, 4, 128) + (bigEndian(file, at + 5, 1) & 0x10 ? 10 : 0);
  const bytes = file.subarray(at);
  const start = textAt(bytes, 0, 12);
  let header: SoundHeader;
  if (/^RIFF[^]{4}WAVE/.test(start)) header = wavHeader(bytes, size - at);
  else if (start.startsWith('OggS')) header = oggHeader(bytes);
  else if (start.startsWith('fLaC')) header = flacHeader(bytes);
  else if (start.startsWith('ftyp', 4)) header = mp4Header(bytes);
  else if (bigEndian(bytes, 0) === 0x1a45dfa3) header = webmHeader(bytes);
  else header = adtsHeader(bytes) ?? mp3Header(bytes, size - at) ?? {};
  return { ...header, seconds: (Number.isFinite(header.seconds) && header.seconds) || undefined };
}
