import { autoUpdate, TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { attachCss } from 'tension-engine/visual';
import { byId, StatusPanel, setText } from '../common/status-panel.js';
import { STORY } from './story.js';

const bus = new TensionBus();
new StatusPanel(bus).control({ lighting: attachCss(bus, byId('picture')), audio: new TensionAudio(bus) });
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
