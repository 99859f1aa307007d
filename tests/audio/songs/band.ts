// Makes songs whose tempo, bars and passages are known.
import { Random } from '../../../src/core/random.js';

/** A minor, F, C, G, as MIDI notes with the bass first. */
const CHORDS = [
  [45, 57, 60, 64],
  [41, 57, 60, 65],
  [45, 57, 60, 64],
  [40, 56, 59, 64],
];

/** From 0 to 1 with no corner, so that the song has no click of its own. */
const smooth = (share) => Math.sin((Math.min(1, share) * Math.PI) / 2) ** 2;

/**
 * `form` has a letter for each four bars: `c` for calm and `D` for driving. `sway` bends the time, as a player with no
 * click would. `fade` is the number of bars in the fade-out.
 */
export function band({
  bpm = 120,
  beatsPerBar = 4,
  form = 'ccDDccDD',
  lead = 0,
  fade = 0,
  sway = 0,
  sampleRate = 16000,
} = {}) {
  const random = new Random(7);
  const bars = 4 * form.length;
  const beats = [lead];
  for (let i = 0, bend = 0; i <= bars * beatsPerBar; i++)
    beats.push(beats[i] + (60 / bpm) * Math.exp((bend = 0.85 * bend + sway * (2 * random.next() - 1))));
  const end = beats[bars * beatsPerBar];
  const data = new Float32Array(Math.round(end * sampleRate));
  const add = (time, seconds, sample) => {
    const start = Math.round(time * sampleRate);
    const count = Math.min(data.length - start, seconds * sampleRate);
    for (let i = 0; i < count; i++) data[start + i] += sample(i / sampleRate) * smooth((count - i) / 80);
  };
  const note = (time, seconds, pitch, gain) => {
    const turn = 2 * Math.PI * 440 * 2 ** ((pitch - 69) / 12);
    add(
      time,
      seconds,
      (t) => gain * smooth(t * 250) * Math.exp(-2 * t) * (Math.sin(turn * t) + 0.3 * Math.sin(2 * turn * t)),
    );
  };
  const noise = (time, gain, decay) =>
    add(time, 0.15, (t) => gain * (2 * random.next() - 1) * Math.exp(-decay * t));
  for (let beat = 0; beat < bars * beatsPerBar; beat++) {
    const [bar, place] = [Math.floor(beat / beatsPerBar), beat % beatsPerBar];
    const [time, length] = [beats[beat], beats[beat + 1] - beats[beat]];
    const [bass, ...chord] = CHORDS[bar % 4];
    if (place === 0)
      for (const pitch of [bass, ...chord]) note(time, beats[beat + beatsPerBar] - time, pitch, 0.05);
    note(time, length, chord[place % 3] + 12, 0.04);
    if (form[bar >> 2] !== 'D') continue;
    if (place % 2 === 1) noise(time, 0.25, 30);
    else
      add(
        time,
        0.2,
        (t) => (place ? 0.25 : 0.4) * smooth(t * 250) * Math.sin(2 * Math.PI * 60 * t) * Math.exp(-20 * t),
      );
    noise(time + length / 2, 0.08, 90);
    note(time + length / 2, length / 2, chord[0], 0.08);
  }
  const fadeFrom = beats[(bars - fade) * beatsPerBar];
  for (let i = Math.round(fadeFrom * sampleRate); i < data.length; i++)
    data[i] *= ((end - i / sampleRate) / (end - fadeFrom)) ** 2;
  const bar = (60 * beatsPerBar) / bpm;
  const isDriving = (time) => form[Math.floor((time - lead) / bar / 4)] === 'D';
  return { sampleRate, channels: [data], bar, duration: data.length / sampleRate, isDriving };
}

/** How far a time is from the nearest of the lines that are `step` apart. */
export const offGrid = (time, first, step) =>
  Math.abs((time - first) / step - Math.round((time - first) / step)) * step;
