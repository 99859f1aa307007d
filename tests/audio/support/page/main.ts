import * as core from 'tension-engine';
import * as sound from 'tension-engine/audio';

const bus = new core.TensionBus();
const audio = new sound.TensionAudio(bus);
core.autoUpdate(bus);
bus.on('error', (error) => console.error(error.message));
// As games do.
for (const type of ['pointerdown', 'pointerup', 'click', 'keydown']) {
  document.body.addEventListener(type, (event) => event.stopPropagation());
}
// Reported through the console, because a test's own script counts as a gesture.
setInterval(() => console.log(`state ${audio.state}`), 100);
Object.assign(window, { ...core, ...sound, bus, audio });
