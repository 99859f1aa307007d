// All that the library takes from Tone. It is named here, so that a bundler can drop the rest. Use `loadTone`.
export {
  BiquadFilter,
  Convolver,
  Gain,
  getContext,
  OfflineContext,
  Oscillator,
  Panner,
  ToneBufferSource,
} from 'tone';
