// Live sound only: offline rendering needs the replay, which the script leaves out.
export { TensionAudio } from '../audio/tension-audio.js';
export { connectHowler } from '../audio/hosts/howler.js';
export { connectPixiSound } from '../audio/hosts/pixi-sound.js';
