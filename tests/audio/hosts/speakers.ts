import { ALONE, sine, wav } from '../support/stems.js';

export const MUSIC_HZ = 5000;
export const EFFECT_HZ = 2000;

export const effectFile = wav(1, sine(EFFECT_HZ));

/** Plays a steady tone as the music. */
export function playTone(audio) {
  const score = {
    version: 1,
    sections: { a: { bpm: 240, layers: [{ src: 'tone', bars: 1 }] } },
    builtIn: ALONE,
  };
  return audio.loadScore(score, { files: { tone: wav(1, sine(MUSIC_HZ)) } });
}

/** Listens to a node. The function gives the music's level and the effect's, as shares of a tone that is left as it is. */
export function listenTo(context: BaseAudioContext) {
  const node = new AnalyserNode(context, { fftSize: 2048 });
  const samples = new Float32Array(2048);
  const levelAt = (hz: number) => {
    let [real, imaginary] = [0, 0];
    samples.forEach((sample, i) => {
      const windowed = sample * (1 - Math.cos((2 * Math.PI * i) / samples.length));
      real += windowed * Math.cos((2 * Math.PI * hz * i) / context.sampleRate);
      imaginary += windowed * Math.sin((2 * Math.PI * hz * i) / context.sampleRate);
    });
    return Math.round((2 * ((2 * Math.hypot(real, imaginary)) / samples.length)) / 0.2) / 2;
  };
  return { node, heard: () => (node.getFloatTimeDomainData(samples), [MUSIC_HZ, EFFECT_HZ].map(levelAt)) };
}
