import { TensionBus } from '../../bus/bus.js';
import { type CommandChannel, commandsOf } from '../../bus/port.js';
import type { Room } from '../../bus/types.js';
import { expectThat } from '../../errors.js';
import type { Seconds } from '../../math.js';
import { Random, type Seed } from '../../random.js';
import { Director } from '../fight/director.js';
import { type Encounter, EncounterPacer } from '../fight/encounter-pacer.js';
import { isFight } from '../plan/rooms.js';
import type { Leg } from './course.js';
import { RunLog } from './log.js';
import type { Settings } from './options.js';
import type { PlayerScript, SimulatedRun } from './players.js';

/** The director's budget rates hold as they are in a room of this many enemies: level 3 by default. */
const USUAL_ENEMIES = 5;
/** Enemies come for this share of a fight's length. It then lasts until they are dead, within a limit. */
const SPAWNING_SHARE = 0.9;
const LONGEST_CLEARING: Seconds = 60;
/** A spike starts this far into its room. */
const SPIKE_AT = 0.4;
/** How often the run is sampled for the lint, and the pacers are asked. */
const TICK: Seconds = 1;

function threatOf(encounter: Encounter | undefined, sinceSpike: Seconds): number {
  if (!encounter) return 1;
  const isOn = encounter.duration === null || (sinceSpike >= 0 && sinceSpike < encounter.duration);
  return isOn ? encounter.threat : 1;
}

/** A small game: rooms open, enemies come as the real pacers and director advise, and a model plays. */
export class Run implements SimulatedRun {
  readonly bus: TensionBus;
  room: Room;
  enemies = 0;
  readonly log: RunLog;
  readonly #settings: Settings;
  readonly #seed: Seed;
  readonly #commands: CommandChannel;
  readonly #director: Director;
  readonly #encounters: EncounterPacer;
  readonly #luck: Random;
  #engaged = false;
  #cap = 0;

  constructor(settings: Settings, seed: Seed) {
    const bus = (this.bus = new TensionBus({ profile: settings.profile }));
    this.room = bus.frame.room;
    this.#settings = settings;
    this.#seed = seed;
    this.#commands = commandsOf(bus, 'simulatePacing');
    this.#commands.disableMisuseReports();
    this.log = new RunLog(this.#commands, settings.limits.minSources);
    this.#director = new Director({ ...settings.director, bus, seed: `${seed} director` });
    this.#encounters = new EncounterPacer({ ...settings.encounters, bus, seed: `${seed} encounters` });
    this.#luck = new Random(`${seed} player`);
  }

  // Properties, so that a model can take them out of the run and call them on their own.
  readonly random = (): number => this.#luck.next();

  readonly kill = (): void => {
    if (this.enemies > 0) this.enemies--;
    // At once, or a full room would stand one short for a whole step, and so for longer at a longer step.
    this.#spawn();
  };

  readonly die = (): void => {
    this.enemies = 0;
    this.log.mark('death');
  };

  play(player: PlayerScript): void {
    const { course, lengthJitter, onRun } = this.#settings;
    // A game goes on past a bad input, but a simulation that did so would report on something else.
    let failure: Error | undefined;
    this.bus.on('error', (error) => void (failure ??= error));
    try {
      onRun?.(this.bus, { player: player.name, seed: this.#seed });
      const playStep = player.start(this);
      expectThat(typeof playStep === 'function', 'start', 'it to return a function', playStep);
      const legs = course.legs(this.#seed);
      const pace = new Random(`${this.#seed} lengths`);
      for (const [index, leg] of legs.entries()) {
        const luck = pace.between(1 - lengthJitter, 1 + lengthJitter);
        const stretch = luck * (isFight(leg.type) ? (player.slowness ?? 1) : 1);
        this.#playLeg(leg, index, leg.row?.trigger === null ? leg.length : leg.length * stretch, playStep);
        if (failure) throw failure;
      }
      this.log.mark('victory');
      this.log.sample(this.bus.frame);
    } finally {
      this.bus.dispose();
    }
  }

  #playLeg(leg: Leg, index: number, length: Seconds, playStep: (seconds: Seconds) => void): void {
    const { step, course } = this.#settings;
    const isDirected = isFight(leg.type) && !leg.row;
    const encounter = isDirected && leg.type !== 'BOSS' ? this.#encounters.decideNextEncounter() : undefined;
    const { enemies } = this.bus.setTension(leg.level, leg.type);
    const interval = leg.row?.spawnInterval ?? 0;
    this.room = this.#commands.state.rules.switched.room;
    this.enemies = isDirected ? Math.round(enemies.min * Math.min(1, encounter?.threat ?? 1)) : 0;
    this.log.enter(this.room, leg.row?.type);

    const lastSpawn = isDirected ? length * SPAWNING_SHARE : length;
    const last = Math.max(1, Math.round((isDirected ? lastSpawn + LONGEST_CLEARING : length) / step));
    for (let steps = 0, ticks = 0, spawned = 0; steps < last;) {
      if (Math.round((ticks * TICK) / step) <= steps) {
        const time = ticks++ * TICK;
        if (isDirected && time >= lastSpawn && this.enemies === 0) break;
        const threat = isDirected && time < lastSpawn ? threatOf(encounter, time - SPIKE_AT * length) : 0;
        this.#tick(time, (index + Math.min(1, time / length)) / course.size, threat);
      }
      for (; interval > 0 && Math.round((spawned * interval) / step) <= steps; spawned++)
        if (this.enemies < enemies.max) this.enemies++;
      const next = Math.min(ticks * TICK, interval > 0 ? spawned * interval : Infinity);
      const count = Math.max(1, Math.min(last, Math.round(next / step)) - steps);
      this.#advance(count, playStep);
      steps += count;
    }
    this.log.leave();
  }

  /** The inner loop, kept small so that the engine compiles it early and whole. */
  #advance(steps: number, playStep: (seconds: Seconds) => void): void {
    const { bus, log } = this;
    const { step } = this.#settings;
    const director = this.#director;
    for (let left = steps; left > 0; left--) {
      this.#spawn();
      playStep(step);
      if (this.#engaged !== this.enemies > 0)
        director.setPlayer({ engaged: (this.#engaged = !this.#engaged) });
      log.count(bus.update(step));
    }
  }

  #spawn(): void {
    if (this.enemies < this.#cap) this.enemies += this.#director.takeSpawns(this.enemies, this.#cap).length;
  }

  /** Spawns come from the room's mechanics and from advice, never from the live value. */
  #tick(timeInRoom: Seconds, progress: number, threat: number): void {
    const { advice, runPacer } = this.#settings;
    const { frame } = this.bus;
    const { min, max } = this.room.mechanics.enemies;
    const push = advice[runPacer.getAdvice(frame.stress, progress)];
    this.#director.setPressure(((min + max) / 2 / USUAL_ENEMIES) * threat * push);
    this.#cap = Math.ceil(max * threat);
    this.bus.setPlayer({ timeInRoom });
    this.log.sample(frame);
  }
}
