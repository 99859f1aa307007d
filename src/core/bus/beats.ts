import { sampleCurve } from '../curve.js';
import type { Events } from './events.js';
import { COUNT_SLACK, type Metronome } from './metronome.js';
import type { BusPort } from './port.js';
import type { Frame } from './types.js';

/** Fires `bar`, `beat` and `heartbeat`: each at most once in an update, so that a stall ends in no burst. */
export class BeatEvents {
  readonly #metronome: Metronome;
  #beat = 0;
  #bar = 0;

  constructor(metronome: Metronome) {
    this.#metronome = metronome;
  }

  /** Lets the beats so far go by unannounced. */
  skip(): void {
    const { beat, bar } = this.#metronome.count();
    this.#beat = Math.floor(beat + COUNT_SLACK);
    this.#bar = Math.floor(bar + COUNT_SLACK);
  }

  fire(events: Events, frame: Frame, port: Pick<BusPort, 'mappings'>): void {
    const beatBefore = this.#beat;
    const barBefore = this.#bar;
    this.skip();
    if (this.#bar > barBefore) events.emit('bar', this.#bar, frame);
    if (this.#beat === beatBefore) return;
    events.emit('beat', this.#beat, frame);
    if (!events.has('heartbeat')) return;
    const strength = sampleCurve(port.mappings.audio.layers.heartbeat, frame.value);
    if (strength > 0) events.emit('heartbeat', strength, frame);
  }
}
