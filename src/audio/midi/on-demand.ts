// What is downloaded with the first MIDI file.
export { midiJobs } from './jobs.js';
export { MidiSection } from './play/section.js';
