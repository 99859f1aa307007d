/** An AudioBuffer, or anything shaped like one. */
export interface Sound {
  readonly sampleRate: number;
  readonly numberOfChannels: number;
  readonly length: number;
  getChannelData(channel: number): Float32Array;
}

export function soundOf(channels: Float32Array[], sampleRate: number): Sound {
  return {
    sampleRate,
    numberOfChannels: channels.length,
    length: channels[0]!.length,
    getChannelData: (channel) => channels[channel]!,
  };
}

export function channelsOf(sound: Sound): Float32Array[] {
  return Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel));
}

/** The part between two times, without copying. */
export function slice(sound: Sound, from: number, to = Infinity): Sound {
  const [start, end] = [from, to].map((time) => Math.round(time * sound.sampleRate));
  return soundOf(
    channelsOf(sound).map((data) => data.subarray(start, end)),
    sound.sampleRate,
  );
}

export function mono(sound: Sound): Float32Array {
  const sum = new Float32Array(sound.length);
  const share = 1 / sound.numberOfChannels;
  for (const data of channelsOf(sound)) for (let i = 0; i < sum.length; i++) sum[i]! += data[i]! * share;
  return sum;
}

export function meanSquare(data: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < data.length; i++) sum += data[i]! * data[i]!;
  return sum / data.length;
}

export function biquad(data: Float32Array, b: number[], a: number[]): Float32Array {
  const [b0, b1, b2, a1, a2] = [...b, a[1]!, a[2]!].map((term) => term / a[0]!) as [
    number,
    number,
    number,
    number,
    number,
  ];
  const out = new Float32Array(data.length);
  let z1 = 0;
  let z2 = 0;
  for (let i = 0; i < data.length; i++) {
    const x = data[i]!;
    const y = b0 * x + z1;
    z1 = b1 * x - a1 * y + z2;
    z2 = b2 * x - a2 * y;
    out[i] = y;
  }
  return out;
}

/** A Butterworth high-pass of an even order. */
export function highPass(data: Float32Array, hz: number, sampleRate: number, order = 4): Float32Array {
  const k = Math.tan((Math.PI * hz) / sampleRate);
  let out = data;
  for (let pole = 1; pole < order; pole += 2) {
    const damping = 2 * k * Math.cos((Math.PI * pole) / (2 * order));
    out = biquad(out, [1, -2, 1], [1 + damping + k * k, 2 * (k * k - 1), 1 - damping + k * k]);
  }
  return out;
}

/** Hann-windowed magnitude spectra, `hop` samples apart. A full-scale sine peaks near 1. */
export function spectra(data: Float32Array, size: number, hop: number): Float32Array[] {
  const cos = Float64Array.from({ length: size }, (_, i) => Math.cos((2 * Math.PI * i) / size));
  const sin = Float64Array.from({ length: size }, (_, i) => Math.sin((2 * Math.PI * i) / size));
  const reversed = new Uint32Array(size);
  for (let i = 1; i < size; i++) reversed[i] = (reversed[i >> 1]! >> 1) | (i & 1 ? size >> 1 : 0);
  const re = new Float64Array(size);
  const im = new Float64Array(size);
  const frames: Float32Array[] = [];
  for (let start = 0; start + size <= data.length; start += hop) {
    for (let i = 0; i < size; i++) re[reversed[i]!] = (data[start + i]! * (1 - cos[i]!) * 2) / size;
    im.fill(0);
    for (let half = 1, stride = size >> 1; half < size; half *= 2, stride >>= 1) {
      for (let block = 0; block < size; block += 2 * half) {
        for (let i = block, turn = 0; i < block + half; i++, turn += stride) {
          const x = re[i + half]! * cos[turn]! + im[i + half]! * sin[turn]!;
          const y = im[i + half]! * cos[turn]! - re[i + half]! * sin[turn]!;
          re[i + half] = re[i]! - x;
          im[i + half] = im[i]! - y;
          re[i]! += x;
          im[i]! += y;
        }
      }
    }
    const frame = new Float32Array(size / 2);
    for (let i = 0; i < frame.length; i++) frame[i] = Math.sqrt(re[i]! * re[i]! + im[i]! * im[i]!);
    frames.push(frame);
  }
  return frames;
}
