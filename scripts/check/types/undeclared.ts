// A game that declares nothing in `GameTypes` may use any name, and may still augment `Mechanics`.
import { type Mechanics, TensionBus } from 'tension-engine';

declare module 'tension-engine' {
  interface Mechanics {
    enemySpeed: number;
  }
}

declare const name: string;
const bus = new TensionBus({
  profile: { mechanics: { tense: { fog: 1 } }, curves: { [name]: [[0, 1]] }, moods: { [name]: { fade: 1 } } },
});
const mechanics: Mechanics = bus.setTension(3);
export const values: [number, unknown, number, number | undefined, number | undefined] = [
  mechanics.enemySpeed,
  mechanics.fog,
  bus.frame.moods.paused,
  bus.frame.moods[name],
  bus.frame.curves[name],
];
// The type that an imported JSON file has.
const imported = { version: 1, bpm: [[0, 70]], audio: { key: 'F' }, visual: { tint: [[0, '#ffffff']] } };
bus.setProfile(imported);
bus.setMood(name);
bus.cue(name);
bus.on('cue', (heard: string) => heard);
