// Live sound only: offline rendering needs the replay, which the script leaves out.
export { TensionAudio } from '../audio/tension-audio.js';
