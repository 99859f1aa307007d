// Writes MIDI files event by event, for the demo's theme, the benchmarks and the tests.
import { writeMidi } from 'midi-file';

/** Each helper returns a list of `[beat, event]`. */
export const note = (beat, length, pitch, velocity = 100, channel = 0) => [
  [beat, { type: 'noteOn', channel, noteNumber: pitch, velocity }],
  [beat + length, { type: 'noteOff', channel, noteNumber: pitch, velocity: 0 }],
];
export const control = (beat, controllerType, value, channel = 0) => [
  [beat, { type: 'controller', channel, controllerType, value }],
];
export const program = (programNumber, channel = 0, beat = 0) => [
  [beat, { type: 'programChange', channel, programNumber }],
];
export const bend = (beat, value, channel = 0) => [[beat, { type: 'pitchBend', channel, value }]];
export const tempo = (beat, bpm) => [[beat, { type: 'setTempo', microsecondsPerBeat: 6e7 / bpm }]];
export const metre = (beat, numerator, denominator) => [
  [beat, { type: 'timeSignature', numerator, denominator }],
];
export const marker = (beat, text) => [[beat, { type: 'marker', text }]];
export const name = (text) => [
  [0, { type: 'trackName', text: String.fromCharCode(...new TextEncoder().encode(text)) }],
];
export const sysEx = (beat, ...bytes) => [[beat, { type: 'sysEx', data: [...bytes, 0xf7] }]];

/** `tracks` are lists of what the helpers above return. */
export function midiFile(tracks, { ppq = 480, format = 1, end = 0, header = {}, options = {} } = {}) {
  const written = tracks.map((lists) => {
    const events = lists.flat().sort((a, b) => a[0] - b[0]);
    events.push([Math.max(end, events.at(-1)?.[0] ?? 0), { type: 'endOfTrack' }]);
    let ticks = 0;
    return events.map(([beat, event]) => {
      const deltaTime = Math.round(beat * ppq) - ticks;
      ticks += deltaTime;
      return { ...event, deltaTime };
    });
  });
  const data = {
    header: { format, numTracks: tracks.length, ticksPerBeat: ppq, ...header },
    tracks: written,
  };
  return new Uint8Array(writeMidi(data, options)).buffer;
}
