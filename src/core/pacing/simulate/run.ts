import { TensionBus } from '../../bus/bus.js';
import { type BusLink, linkTo } from '../../bus/link.js';
import type { Frame, Room } from '../../bus/types.js';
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
/** A spike starts this far into its room. */
const SPIKE_AT = 0.4;
/** How often the run is sampled for the lint, and the pacers are asked. */
const TICK: Seconds = 1;

/** A small game: rooms open, enemies come as the real pacers and director advise, and a model plays. */
export class Run implements SimulatedRun {
  readonly bus: TensionBus;
  room: Room;
  enemies = 0;
  readonly log: RunLog;
  readonly #settings: Settings;
  readonly #seed: Seed;
  readonly #link: BusLink;
  readonly #director: Director;
  readonly #encounters: EncounterPacer;
  readonly #luck: Random;
  #steps = 0;
  #nextTick: Seconds = 0;
  #engaged = false;
  #cap = 0;

  constructor(settings: Settings, seed: Seed) {
    const bus = (this.bus = new TensionBus({ profile: settings.profile }));
    this.room = bus.frame.room;
    this.#settings = settings;
    this.#seed = seed;
    this.#link = linkTo(bus, 'simulatePacing');
    this.#link.excuseMisuse();
    this.log = new RunLog(this.#link, settings.limits.minSources);
    this.#director = new Director({ ...settings.director, bus, seed: `${seed} director` });
    this.#encounters = new EncounterPacer({ ...settings.encounters, bus, seed: `${seed} encounters` });
    this.#luck = new Random(`${seed} player`);
  }

  // Properties, so that a model can take them out of the run and call them on their own.
  readonly random = (): number => this.#luck.next();

  readonly kill = (): void => {
    if (this.enemies > 0) this.enemies--;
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
      let end = 0;
      for (const [index, leg] of legs.entries()) {
        const isTimed = leg.row?.trigger === null;
        end += leg.length * (isTimed ? 1 : pace.between(1 - lengthJitter, 1 + lengthJitter));
        this.#playLeg(leg, index, end, playStep);
        if (failure) throw failure;
      }
      this.log.mark('victory');
      this.log.sample(this.bus.frame);
    } finally {
      this.bus.dispose();
    }
  }

  #playLeg(leg: Leg, index: number, end: Seconds, playStep: (seconds: Seconds) => void): void {
    const { bus, log } = this;
    const { step } = this.#settings;
    const director = this.#director;
    const start = this.#steps * step;
    const lastStep = Math.max(this.#steps + 1, Math.round(end / step));
    const isDirected = isFight(leg.type) && !leg.row;
    const encounter = isDirected && leg.type !== 'BOSS' ? this.#encounters.decideNextEncounter() : undefined;
    const { enemies } = bus.setTension(leg.level, leg.type);
    const interval = leg.row?.spawnInterval || Infinity;
    let nextSpawn = interval < Infinity ? start : Infinity;
    this.room = this.#link.state.room;
    this.enemies = isDirected ? Math.round(enemies.min * Math.min(1, encounter?.threat ?? 1)) : 0;
    log.enter(this.room, leg.row?.type);

    for (let steps = this.#steps; steps < lastStep; steps++) {
      const time = steps * step;
      if (time >= this.#nextTick - step / 2) {
        this.#nextTick += TICK;
        const share = (time - start) / (end - start);
        log.sample(bus.frame);
        this.#advise(bus.frame, index + share, this.#threat(encounter, (share - SPIKE_AT) * (end - start)));
        bus.setPlayer({ timeInRoom: time - start });
      }
      if (isDirected) this.enemies += director.takeSpawns(this.enemies, this.#cap).length;
      for (; nextSpawn <= time + step / 2; nextSpawn += interval)
        if (this.enemies < enemies.max) this.enemies++;
      playStep(step);
      if (this.#engaged !== this.enemies > 0)
        director.setPlayer({ engaged: (this.#engaged = !this.#engaged) });
      log.count(bus.update(step));
    }
    this.#steps = lastStep;
    log.leave();
  }

  #threat(encounter: Encounter | undefined, sinceSpike: Seconds): number {
    if (!encounter) return 1;
    const isOn = encounter.duration === null || (sinceSpike >= 0 && sinceSpike < encounter.duration);
    return isOn ? encounter.threat : 1;
  }

  /** Spawns come from the room's mechanics and from advice, never from the live value. */
  #advise({ stress }: Frame, roomsPlayed: number, threat: number): void {
    const { advice, runPacer, course } = this.#settings;
    const { min, max } = this.room.mechanics.enemies;
    const push = advice[runPacer.getAdvice(stress, roomsPlayed / course.size)];
    this.#director.setPressure(((min + max) / 2 / USUAL_ENEMIES) * threat * push);
    this.#cap = Math.ceil(max * threat);
  }
}
