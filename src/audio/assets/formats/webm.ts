import { bigEndian, type SoundHeader, textAt } from './bytes.js';

/** The segment's information comes before this, and all that is searched here is within it. */
const START = 1024;

/** A recording that was streamed gives no length. */
export function webmHeader(bytes: Uint8Array): SoundHeader {
  /** The value of the element with this id. Its length is in the low bits of the next byte. */
  const element = (...id: number[]): Uint8Array | undefined => {
    const start = textAt(bytes, 0, START).indexOf(textAt(Uint8Array.from(id), 0, id.length));
    const from = start + id.length + 1;
    return start < 0 ? undefined : bytes.slice(from, from + (bytes[from - 1]! ^ 0x80));
  };
  const [ticks, tick] = [element(0x44, 0x89), element(0x2a, 0xd7, 0xb1)];
  if (ticks?.length !== 4 && ticks?.length !== 8) return {};
  const view = new DataView(Uint8Array.from(ticks).buffer);
  const nanoseconds = tick ? bigEndian(tick, 0, tick.length) : 1e6;
  return { seconds: ((ticks.length === 4 ? view.getFloat32(0) : view.getFloat64(0)) * nanoseconds) / 1e9 };
}
