export const LIMITER_NAME = 'tension-engine-limiter';

// The worklet's source. No bundler minifies text, so its explanation stands here:
//
// Sound is delayed by one block and 8 samples. Each block's peak is found ahead of time, between the samples too
// (4x oversampling by a 16-tap windowed sinc), and the gain ramps so as to be low enough when that block comes out.
// The ceiling, 0.8, is -1.9 dB: the rest of the way to -1 dBTP is for what so short a filter misses. Holding the
// gain for 40 ms keeps it from following the waveform of a bass note. A block whose samples are all under 0.4 is
// too quiet to reach the ceiling and skips the filter, which makes ordinary music nearly free.
export const LIMITER_SOURCE = `
const taps = [0.25, 0.5, 0.75].map((shift) => Float32Array.from({ length: 16 }, (_, i) => {
  const x = Math.PI * (i - 7 - shift);
  return (Math.sin(x) / x) * Math.cos(x / 18) ** 2;
}));
registerProcessor('${LIMITER_NAME}', class extends AudioWorkletProcessor {
  gain = 1; allowed = 1; hold = 0; alive = true;
  constructor() { super(); this.port.onmessage = () => (this.alive = false); }
  process(inputs, outputs) {
    const input = inputs[0], output = outputs[0], size = output[0].length;
    const lines = (this.lines ??= output.map(() => new Float32Array(2 * size + 8)));
    let peak = 0;
    for (let c = 0; c < 2; c++) {
      const line = lines[c].copyWithin(0, size);
      if (input[c]) line.set(input[c], size + 8);
      else line.fill(0, size + 8);
      let top = 0;
      for (let i = size; i <= 2 * size; i++) if (Math.abs(line[i]) > top) top = Math.abs(line[i]);
      if (top > 0.4) for (const phase of taps) for (let i = size - 7; i < 2 * size - 7; i++) {
        let sum = 0;
        for (let k = 0; k < 16; k++) sum += line[i + k] * phase[k];
        if (Math.abs(sum) > top) top = Math.abs(sum);
      }
      if (top > peak) peak = top;
    }
    const from = this.gain, allowed = Math.min(1, 0.8 / peak), seconds = size / sampleRate;
    this.hold = allowed < Math.min(1, from * 1.02) ? 0.04 : this.hold - seconds;
    const to = Math.min(allowed, this.allowed, this.hold > 0 ? from : from + (1.01 - from) * seconds * 6);
    const slope = (to - from) / size;
    for (let c = 0; c < 2; c++) {
      const line = lines[c], out = output[c];
      for (let i = 0; i < size; i++) out[i] = line[i] * (from + slope * i);
    }
    this.gain = to;
    this.allowed = allowed;
    return this.alive;
  }
});`;
