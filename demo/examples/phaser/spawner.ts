import { type Encounter, EncounterPacer, RunPacer, type TensionBus, toLevel } from 'tension-engine';

const WAVES = 8;
const WAVE_SECONDS = 8;
/** Seconds between spawns in an ordinary wave, by the run curve's advice. */
const INTERVAL = { press: 0.5, hold: 1.1, throttle: 4 };

export interface Arena {
  readonly alive: number;
  spawn(big: boolean): void;
}

/**
 * Decides when enemies come. The pacer picks each wave's kind, the run curve sets its level, and the curve's
 * advice sets the rate. The cap is the room's and never the live value's, or enemies would breed enemies.
 */
export class Spawner {
  wave = -1;
  encounter!: Encounter;
  /** The stress that the run curve asks for now. */
  target = 0;
  advice: keyof typeof INTERVAL = 'hold';
  spawned = 0;
  readonly #bus: TensionBus;
  readonly #arena: Arena;
  readonly #curve = new RunPacer('ascending');
  readonly #pacer: EncounterPacer;
  #time = 0;
  #due = 1;
  #cap = 0;

  constructor(bus: TensionBus, arena: Arena) {
    this.#bus = bus;
    this.#arena = arena;
    this.#pacer = new EncounterPacer({ bus, dueRooms: 3, spikeDuration: WAVE_SECONDS });
  }

  get done(): boolean {
    return this.#time >= WAVES * WAVE_SECONDS;
  }

  update(seconds: number): void {
    this.#time += seconds;
    if (this.done) return;
    const progress = this.#time / (WAVES * WAVE_SECONDS);
    this.target = this.#curve.getTargetTension(progress);
    this.advice = this.#curve.getAdvice(this.#bus.frame.stress, progress);
    if (this.#time >= (this.wave + 1) * WAVE_SECONDS) this.#startWave();

    this.#due = Math.min(1, this.#due + (seconds * this.encounter.threat) / INTERVAL[this.advice]);
    if (this.#due < 1 || this.#arena.alive >= this.#cap) return;
    this.#due = 0;
    this.#arena.spawn(this.encounter.type === 'spike' && this.spawned % 3 === 0);
    this.spawned++;
  }

  skipWave(): void {
    this.#time = (this.wave + 1) * WAVE_SECONDS;
  }

  dispose(): void {
    this.#pacer.dispose();
  }

  #startWave(): void {
    this.wave++;
    this.encounter = this.#pacer.decideNextEncounter();
    const planned = toLevel(this.target);
    const level = { baseline: Math.max(planned, 1.5), spike: Math.min(planned + 2, 5), recovery: 1 };
    const { type } = this.encounter;
    this.#cap = this.#bus.setTension(level[type], type === 'spike' ? 'ELITE' : 'COMBAT').enemies.max;
  }
}
