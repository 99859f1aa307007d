// A game that declares its names. Each marked line must fail to compile, or the compiler reports the mark.
import { TensionBus } from 'tension-engine';

declare module 'tension-engine' {
  interface GameTypes {
    mechanics: { enemySpeed: number };
    curves: 'spawnRate';
    moods: 'cave';
    cues: 'door';
  }
}

const bus = new TensionBus({
  profile: {
    mechanics: { tense: { enemySpeed: 3, enemies: { max: 9 } } },
    curves: { spawnRate: [[0, 1]] },
    moods: { cave: { profile: { curves: { spawnRate: [[0, 2]] } } }, paused: { fade: 1 } },
    rooms: { CRYPT: { cue: 'door' } },
    audio: { style: 'horror', stingers: { door: { sound: 'hit' }, boss: null } },
    visual: { cues: { door: { shake: 1 } } },
  },
});
const { mechanics, curves, moods } = bus.update(0);
export const numbers: number[] = [
  mechanics.enemySpeed,
  mechanics.enemies.max,
  curves.spawnRate,
  moods.cave,
  moods.paused,
];
bus.setMood('cave');
bus.setMood('underwater', 0.5);
bus.cue('door');
bus.cue('hit');
bus.setProfile(bus.profile);

// @ts-expect-error
console.log(mechanics.enemySped);
// @ts-expect-error
console.log(bus.setTension(3).enemySped);
// @ts-expect-error
console.log(curves.spawnRat);
// @ts-expect-error
console.log(moods.caev);
// @ts-expect-error
bus.setMood('caev');
// @ts-expect-error
bus.cue('dor');
// @ts-expect-error
bus.anticipate(5, 'BOSS', { cue: 'dor' });
// @ts-expect-error
bus.on('cue', (name) => name === 'dor');
// @ts-expect-error
bus.setProfile({ mechanics: { tense: { enemySped: 3 } } });
// @ts-expect-error
bus.setProfile({ mechanics: { tense: { enemySpeed: 'fast' } } });
// @ts-expect-error
bus.setProfile({ curves: { spawnRat: [[0, 1]] } });
// @ts-expect-error
bus.setProfile({ moods: { caev: {} } });
// @ts-expect-error
bus.setProfile({ moods: { cave: { profile: { mechanics: { tense: { enemySped: 3 } } } } } });
// @ts-expect-error
bus.setProfile({ rooms: { CRYPT: { cue: 'dor' } } });
// @ts-expect-error
bus.setProfile({ audio: { stingers: { dor: null } } });
// @ts-expect-error
bus.setProfile({ visual: { cues: { dor: {} } } });
