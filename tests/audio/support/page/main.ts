import * as core from 'tension-engine';
import * as sound from 'tension-engine/audio';

const contexts: AudioContext[] = [];
window.AudioContext = class extends AudioContext {
  constructor(options?: AudioContextOptions) {
    super(options);
    contexts.push(this);
  }
};
if (location.search === '?tone') {
  const Tone = await import('tone');
  addEventListener('keydown', () => void Tone.start(), true);
}

/** Resolves when Tone's own clock has fired an event. */
async function startToneTransport() {
  const Tone = await import('tone');
  await Tone.start();
  await new Promise((resolve) => Tone.getTransport().start().scheduleOnce(resolve, 0.3));
}

const bus = new core.TensionBus();
const game = {
  ...core,
  ...sound,
  bus,
  contexts,
  startToneTransport,
  audio: undefined as sound.TensionAudio | undefined,
};
const createAudio = () => Object.assign(window, game, { audio: (game.audio = new sound.TensionAudio(bus)) });
if (location.search === '?late') addEventListener('keydown', createAudio, { capture: true, once: true });
else createAudio();
core.autoUpdate(bus);
bus.on('error', (error) => console.error(error.message));
// As games do.
for (const type of ['pointerdown', 'pointerup', 'click', 'keydown']) {
  document.body.addEventListener(type, (event) => event.stopPropagation());
}
// Reported through the console, because a test's own script counts as a gesture.
setInterval(() => console.log(`state ${game.audio?.state ?? 'locked'}`), 100);
