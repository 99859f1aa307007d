// The system-exclusive messages of General MIDI, Roland's GS and Yamaha's XG that change what is heard.

/** `channel` is set where the message is for one channel alone. */
export type SystemMessage = { readonly channel?: number } & (
  | { readonly type: 'reset'; readonly isXg: boolean }
  | { readonly type: 'drumPart'; readonly isDrums: boolean }
  /** A volume is 0..127, and the others are semitones. */
  | { readonly type: 'masterVolume' | 'masterTuning' | 'masterShift' | 'partShift'; readonly value: number }
  | { readonly type: 'ignored'; readonly what: string }
);

const [UNIVERSAL, UNIVERSAL_REAL_TIME, ROLAND, YAMAHA] = [0x7e, 0x7f, 0x41, 0x43];
const SCALE_TUNING: SystemMessage = { type: 'ignored', what: 'a tuning of single keys' };

/** GS and XG spell a tuning as four nibbles, in tenths of a cent. */
function nibbleTuning(data: number[]): SystemMessage {
  const tenths = data.slice(0, 4).reduce((total, nibble) => 16 * total + (nibble & 15), 0);
  return { type: 'masterTuning', value: (tenths - 0x400) / 1000 };
}

function universal([kind, , group, action, low = 0, high = 64]: number[]): SystemMessage | undefined {
  if (group === 8) return SCALE_TUNING;
  if (kind === UNIVERSAL) return group === 9 && action !== 2 ? { type: 'reset', isXg: false } : undefined;
  if (group !== 4) return undefined;
  if (action === 1) return { type: 'masterVolume', value: high };
  if (action === 3) return { type: 'masterTuning', value: (high * 128 + low) / 8192 - 1 };
  return action === 4 ? { type: 'masterShift', value: high - 64 } : undefined;
}

function gs([area, block = 0, address, ...data]: number[]): SystemMessage | undefined {
  const [value = 0] = data;
  if (block === 0 && address === 0x7f) return { type: 'reset', isXg: false };
  if (area === 0x41) return { type: 'ignored', what: 'edits to the drum kit' };
  if (area !== 0x40) return undefined;
  if (block === 0 && address === 0 && data.length >= 4) return nibbleTuning(data);
  if (block === 0 && address === 4) return { type: 'masterVolume', value };
  if (block === 0 && address === 5) return { type: 'masterShift', value: value - 64 };
  if (block >> 4 !== 1) return undefined;
  // Roland numbers the drum part first.
  const part = block & 15;
  const channel = part === 0 ? 9 : part <= 9 ? part - 1 : part;
  if (address === 0x15) return { type: 'drumPart', channel, isDrums: value > 0 };
  if (address === 0x16) return { type: 'partShift', channel, value: value - 64 };
  return address === 0x40 && data.slice(0, 12).some((cents) => cents !== 64) ? SCALE_TUNING : undefined;
}

function xg([area = 0, channel, address = 0, ...data]: number[]): SystemMessage | undefined {
  const [value = 0] = data;
  if (area === 0 && address >= 0x7e) return { type: 'reset', isXg: true };
  if (area === 0 && address === 0 && data.length >= 4) return nibbleTuning(data);
  if (area === 0 && address === 4) return { type: 'masterVolume', value };
  if (area === 0 && address === 6) return { type: 'masterShift', value: value - 64 };
  if (area >> 4 === 3) return { type: 'ignored', what: 'edits to the drum kit' };
  if (area !== 8) return undefined;
  if (address === 7) return { type: 'drumPart', channel, isDrums: value > 0 };
  if (address === 8) return { type: 'partShift', channel, value: value - 64 };
  return address >= 0x41 && address <= 0x4c && value !== 64 ? SCALE_TUNING : undefined;
}

/** Undefined for a message that makes no difference here, such as one for a synthesizer's display or effects. */
export function readSystemMessage(data: ArrayLike<number>): SystemMessage | undefined {
  const bytes = Array.from(data).filter((byte) => byte < 0x80);
  const [maker, , model, command] = bytes;
  if (maker === UNIVERSAL || maker === UNIVERSAL_REAL_TIME) return universal(bytes);
  // Roland's end in a checksum.
  if (maker === ROLAND && model === 0x42 && command === 0x12) return gs(bytes.slice(4, -1));
  return maker === YAMAHA && model === 0x4c ? xg(bytes.slice(3)) : undefined;
}
