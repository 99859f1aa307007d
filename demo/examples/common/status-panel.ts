import { LEVEL_NAMES, type TensionBus } from 'tension-engine';
import type { TensionAudio } from 'tension-engine/audio';
import type { Lighting } from 'tension-engine/visual';
import { changeChoice, type Choice, currentChoice, readChoice, watchChoice } from '../../state/choice.js';

const SWITCHES = ['sound', 'motion', 'flashes'] as const;

const MARKUP = `
  <div class="stack">
    <p class="row spread"><span class="title" id="level"></span><span class="number muted" id="tempo"></span></p>
    <div class="meter"><span id="meter"></span></div>
  </div>
  <div class="row">
    <label class="switch"><input type="checkbox" role="switch" id="sound" /> Sound</label>
    <label class="switch"><input type="checkbox" role="switch" id="motion" /> Motion</label>
    <label class="switch"><input type="checkbox" role="switch" id="flashes" aria-describedby="warning" /> Flashes</label>
  </div>
  <p class="hint" id="warning">
    With Flashes on, the picture pulses and flashes at high tension. This is limited, but may still affect people
    with photosensitive epilepsy. Sound starts with your first click, tap or key.
  </p>`;

export function byId<Found extends Element = HTMLElement>(id: string): Found {
  return document.querySelector<Found>(`#${id}`)!;
}

export function setText(id: string, text: string): void {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** Says, under the picture, what it lacks on this machine. */
export function explain(text: string): void {
  const line = Object.assign(document.createElement('p'), { className: 'panel', role: 'alert' });
  byId('stage').after(Object.assign(line, { textContent: text }));
}

/** What every example has under its picture: the tension, and the visitor's three switches. */
export class StatusPanel {
  #choice: Choice = currentChoice();
  #lighting: Pick<Lighting, 'set'> | undefined;
  #audio: TensionAudio | undefined;

  constructor(bus: TensionBus) {
    byId('status').innerHTML = MARKUP;
    for (const name of SWITCHES) {
      const input = byId<HTMLInputElement>(name);
      input.addEventListener('change', () => {
        this.#choice = { ...this.#choice, [name]: input.checked };
        // A stored choice counts as an answer to the warning, which the other two switches are not.
        if (readChoice()) this.#choice = changeChoice({ [name]: input.checked });
        else if (name === 'flashes') changeChoice(this.#choice);
        this.#apply();
      });
    }
    watchChoice(() => {
      this.#choice = readChoice() ?? this.#choice;
      this.#apply();
    });
    this.#apply();
    bus.on('frame', ({ level, value }) => {
      byId('status').dataset.level = String(level);
      byId('meter').style.setProperty('--fill', value.toFixed(3));
      setText('level', LEVEL_NAMES[level - 1]!);
      setText('tempo', `${value.toFixed(2)} · ${Math.round(bus.tempo())} BPM`);
    });
  }

  /** Whether the example's own camera and scenery may move by themselves. */
  get motion(): boolean {
    return this.#choice.motion;
  }

  /** Puts outputs under the switches. Call it before their first frame, so that nothing flashes unasked. */
  control({ lighting, audio }: { lighting?: Pick<Lighting, 'set'>; audio?: TensionAudio }): void {
    this.#lighting = lighting ?? this.#lighting;
    this.#audio = audio ?? this.#audio;
    this.#apply();
  }

  #apply(): void {
    const { flashes, motion, sound } = this.#choice;
    for (const name of SWITCHES) byId<HTMLInputElement>(name).checked = this.#choice[name];
    this.#lighting?.set({ flashes, motion });
    // A failure is reported on the bus as well.
    if (sound) this.#audio?.start().catch(() => {});
    else this.#audio?.stop();
  }
}
