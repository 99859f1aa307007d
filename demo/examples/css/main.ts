import { autoUpdate, TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { attachCss } from 'tension-engine/visual';
import { byId, StatusPanel, setText } from '../common/status-panel.js';
import { STORY } from './story.js';

const bus = new TensionBus();
const picture = byId('picture');
const lighting = attachCss(bus, picture);
// The lighthouse's lamp, from 0 to 1 across and down. It is read on each frame, and a narrow page crops the picture.
const lamp = {
  get x(): number {
    return 0.5 + (picture.clientHeight / 6 / picture.clientWidth || 0);
  },
  y: 0.265,
};
lighting.addLight(lamp, { radius: 0.5, color: '#ffe9b0' });
lighting.focus(lamp);
new StatusPanel(bus).control({ lighting, audio: new TensionAudio(bus) });
autoUpdate(bus);

function tell(name: string): void {
  const { text, level, room, cue, choices } = STORY[name]!;
  bus.setTension(level, room);
  if (cue) bus.cue(cue);

  setText('passage', text);
  const buttons = Object.entries(choices).map(([label, next]) => {
    const button = Object.assign(document.createElement('button'), {
      className: 'button large',
      textContent: label,
    });
    button.addEventListener('click', () => {
      tell(next);
      byId('choices').querySelector('button')!.focus();
    });
    return button;
  });
  byId('choices').replaceChildren(...buttons);
}

tell('dusk');
