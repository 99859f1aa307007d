import type { ProfileInput, Recording, RunSummary, TensionBus } from 'tension-engine';
import type { Size } from '../scene/geometry.js';
import { Game } from './sim/game.js';
import { STEP } from './sim/tables.js';
import type { Input, Outcome } from './sim/types.js';
import { BIOMES, wire, type Wiring } from './wiring.js';

export interface RunResult {
  outcome: Outcome | 'quit';
  summary: RunSummary<string>;
  recording: Recording;
  /** Counted from 1. */
  room: number;
  rooms: number;
  kills: number;
  coins: number;
  /** The coins, with the summary's multiplier or consolation. */
  payout: number;
}

export interface RunOptions {
  seed: number;
  screen?: Size;
  /** Called before the first door, to listen to the game from its start. */
  prepare?(game: Game): void;
}

/** A tuned profile with the game's biomes. They lie under its own moods, and one of the same name takes their place. */
export function withBiomes(profile: ProfileInput = {}): ProfileInput {
  return { ...profile, moods: { ...BIOMES, ...profile.moods } };
}

/** A game and its wiring, stepped together. It needs no browser. */
export class Run {
  readonly game: Game;
  result: RunResult | null = null;
  seconds = 0;
  readonly #bus: TensionBus;
  readonly #wiring: Wiring;

  /** The bus needs a profile from `withBiomes`. */
  constructor(bus: TensionBus, options: RunOptions) {
    this.#bus = bus;
    bus.resume();
    bus.reset();
    this.game = new Game(options.seed, options.screen);
    options.prepare?.(this.game);
    this.#wiring = wire(bus, this.game, options.seed);
  }

  pause(paused: boolean): void {
    this.#wiring.pause(paused);
  }

  /** The run so far. */
  recording(): Recording {
    return this.result?.recording ?? this.#wiring.recorder.recording();
  }

  step(input: Input): void {
    this.game.step(input);
    if (this.result) return void this.#bus.update(STEP);
    this.seconds += STEP;
    this.#wiring.update(STEP);
    if (this.game.outcome) this.finish();
  }

  /** Ends the run where it stands, if it has not ended already. */
  finish(): RunResult {
    if (this.result) return this.result;
    const { hero, roomIndex, plan } = this.game;
    const outcome = this.game.outcome ?? 'quit';
    const { summary, recording } = this.#wiring.finish(outcome);
    const { multiplier, consolation = 0 } = summary.rewards;
    const payout = Math.round(hero.coins * multiplier + consolation);
    // The end screen is a place to rest.
    this.#bus.setTension(1, 'REST');
    const { kills, coins } = hero;
    return (this.result = {
      outcome,
      summary,
      recording,
      room: roomIndex + 1,
      rooms: plan.length,
      kills,
      coins,
      payout,
    });
  }
}
