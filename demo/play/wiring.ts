// Everything that joins the game to the engine is in this file. Copy from it.
import { gsap } from 'gsap';
import {
  Director,
  PeakEndManager,
  planRun,
  Recorder,
  tensionSources,
  type Mood,
  type Recording,
  type RunSummary,
  type TensionBus,
} from 'tension-engine';
import type { TensionAudio } from 'tension-engine/audio';
import { type Lighting, lockTimeline, playTimeline } from 'tension-engine/visual';
import type { Biome } from '../scene/room/biomes.js';
import type { RoomView } from '../scene/room/room-view.js';
import type { Game } from './sim/game.js';
import { RABBLE } from './sim/tables.js';
import type { Outcome } from './sim/types.js';

export interface Wiring {
  recorder: Recorder;
  /** Call after each step of the game. */
  update(seconds: number): void;
  pause(paused: boolean): void;
  /** Leaves the bus, and returns what happened. */
  finish(outcome: Outcome | 'quit'): { summary: RunSummary<string>; recording: Recording };
}

// THE BIOMES are moods in the profile. Turning on one of a group fades the others out.
// prettier-ignore
export const BIOMES: Record<Biome, Mood> = {
  keep: { group: 'biome', fade: 1 },
  caves: {
    group: 'biome',
    fade: 1,
    profile: {
      audio: { style: 'horror', key: 'E' },
      visual: {
        brightness: [[0, 1.15],      [0.3, 0.95],      [0.6, 0.75],      [0.8, 0.8],       [1, 0.6]],
        tint:       [[0, '#d0ffe8'], [0.3, '#b0e0f0'], [0.6, '#7890ff'], [0.8, '#ff70c0'], [1, '#80a0ff']],
        vignette:   [[0, 0.3],       [0.3, 0.45],      [0.6, 0.8],       [0.8, 0.9],       [1, 1]],
      },
    },
  },
};

// THE GAME tells the bus what happens. Music and light need nothing more: they read the bus.
export function wire(bus: TensionBus, game: Game, seed: number): Wiring {
  const { hero } = game;
  const recorder = new Recorder(bus);
  const memory = new PeakEndManager<string>({ bus });
  const director = new Director({
    bus,
    seed,
    enemies: RABBLE,
    relaxDistance: 600,
    budgetRates: { 'build-up': 1.5, sustain: 1.5 },
  });

  // 1. Play fills the headroom above a room's level. The bus reads each source on every update.
  const unbind = [
    bus.bind('low health', () => tensionSources.lowHealth(hero.health, hero.maxHealth)),
    bus.bind('low mana', () => tensionSources.resourceDepletion(hero.mana, 1, { weight: 0.12 })),
    bus.bind('closeness', () => tensionSources.spatialPressure(game.nearestThreat, 200, { weight: 0.2 })),
    bus.bind('crowd', () => tensionSources.crowd(game.threats, bus.frame.room.mechanics.enemies.max)),
  ];
  game.on('wounded', (damage) => {
    bus.impulse('wounds', 0.06 * damage);
    bus.cue('hit');
  });

  // 2. Each door sets the biome and the level, and gets back the mechanics to spawn from.
  game.on('door', ({ type, level }) => {
    memory.setContext(game.layout.theme.name);
    bus.setMood(game.biome);
    if (type !== 'BOSS') return game.populate(bus.setTension(level, type));
    // A boss is announced instead. The music builds, and it appears on the downbeat that is heard.
    bus.setTension(Math.max(1, level - 2), 'APPROACH');
    bus.anticipate(level, type, { bars: 2, onLand: (frame) => game.populate(frame.room.mechanics) });
  });

  // 3. Inside a room the baseline moves with the fight, and cues mark its moments.
  game.on('bossPhase', (phasesLeft) => bus.setBaseline(Math.max(1, game.room.level - phasesLeft * 0.7)));
  game.on('cleared', () => {
    bus.setBaseline(game.room.type === 'BOSS' ? 1 : Math.max(1, game.room.level - 0.7));
    bus.removeSource('wounds');
    if (game.room.type === 'BOSS') bus.cue('victory');
  });
  game.on('reward', (name) => {
    bus.cue('reward');
    recorder.mark('reward', name);
  });

  game.start(planRun({ rooms: 15, seed }));

  return {
    recorder,

    // 4. Every step: say how the player is doing, advance the bus, and spawn what the director advises.
    update(seconds) {
      const { health, maxHealth, streak } = hero;
      bus.setPlayer({ health, maxHealth, killStreak: streak, timeInRoom: game.timeInRoom });
      bus.setMood('lowHealth', health <= 3 ? 1 : 0);
      bus.update(seconds);
      director.setPlayer({ engaged: game.monsters.length > 0 });
      director.travel(Math.hypot(hero.vx, hero.vy) * seconds);
      if (!game.wantsSpawns) return;
      for (const name of director.takeSpawns(game.monsters.length, game.capacity)) game.spawn(name);
    },

    // 5. In the menu the music plays on, muffled, and a boss that was announced waits.
    pause(paused) {
      if (paused) bus.pause();
      else bus.resume();
    },

    // 6. A run is remembered by its peaks and its end, so even a defeat pays something.
    finish(outcome) {
      if (outcome === 'defeat') bus.cue('defeat');
      recorder.mark(outcome === 'defeat' ? 'death' : outcome);
      if (outcome !== 'quit') recorder.mark('reward', outcome === 'victory' ? 'Bounty' : 'Consolation');
      bus.setMood('lowHealth', 0);
      for (const stop of unbind) stop();
      for (const tool of [recorder, memory, director]) tool.dispose();
      const summary = memory.generateSummary(outcome === 'victory' ? 'victory' : 'defeat');
      return { summary, recording: recorder.recording() };
    },
  };
}

// THE LIGHT is `attachPixi(bus, app)`. Lamps keep their pools as it darkens, and the dark closes in on the hero.
export function wireLights(lighting: Lighting, room: RoomView): void {
  lighting.addLight(room.hero, { radius: 0.34, color: '#ffe0a8', flicker: 0.15 });
  lighting.focus(room.hero);
  // A torch, a crystal or a boss. Each light ends when its container is destroyed.
  room.onLamp((lamp, options) => lighting.addLight(lamp, options));
}

// THE MUSIC is `new TensionAudio(bus)`. Pickups climb the chord that it is playing, so they are always in key.
export function wirePickups(game: Game, audio: () => TensionAudio | undefined): void {
  game.on('pickup', (chain) => audio()?.playNote('bell', { chordTone: chain % 7, gain: 0.5 }));
}

// THE HUD is HTML, moved by GSAP timelines: one on each beat, one on a cue, and one by a mood's weight.
export function wireHud(bus: TensionBus, beat: Element, vitals: Element): () => void {
  const pulse = gsap.timeline().fromTo(beat, { scale: 1.7 }, { scale: 1, ease: 'expo.out' });
  const shake = gsap.timeline().to(vitals, { keyframes: { x: [0, -7, 5, -3, 0] }, duration: 0.3 });
  const alarm = gsap.timeline().fromTo(vitals, { '--alarm': 0 }, { '--alarm': 1 });
  const stops = [
    lockTimeline(bus, pulse, { every: 'beat' }),
    playTimeline(bus, shake, { cue: 'hit' }),
    playTimeline(bus, alarm, { mood: 'lowHealth' }),
  ];
  return () => stops.forEach((stop) => stop());
}
