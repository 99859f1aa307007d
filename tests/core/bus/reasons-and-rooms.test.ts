import { TensionBus } from 'tension-engine';
import { expect, it } from 'vitest';
import { MOODY_PROFILE, run } from '../../support/bus.js';

it('setProfile keeps the moods, the curves and every earlier change', () => {
  const bus = new TensionBus({ profile: MOODY_PROFILE });
  bus.setMood('forest', 1, { fade: 0 });
  bus.setProfile({ audio: { key: 'F', stingers: { hit: null } }, rooms: { crypt: { ceiling: 0.3 } } });
  bus.setProfile({ audio: { style: 'horror' }, rooms: { Crypt: { fall: 1 } }, moods: { city: {} } });
  expect(bus.update(0)).toMatchObject({ bpm: 80, curves: { speed: 100 }, moods: { forest: 1 } });
  expect(bus.profile.audio).toMatchObject({ key: 'F', style: 'horror', stingers: { hit: null } });
  expect(bus.profile.rooms.CRYPT).toEqual({ ceiling: 0.3, fall: 1 });
  expect(Object.keys(bus.profile.moods).join()).toBe('cave,forest,city,underwater,lowHealth,paused');

  bus.replaceProfile({});
  expect(bus.profile).toEqual(new TensionBus().profile);
});

it('stays paused until every reason has ended', () => {
  const bus = new TensionBus();
  bus.pause();
  bus.pause('ad');
  bus.pause('ad');
  bus.resume();
  bus.resume('blur');
  expect([bus.paused, bus.update(1).time]).toEqual([true, 0]);
  bus.resume('ad');
  expect([bus.paused, bus.update(1).time]).toEqual([false, 1]);
});

it.each([
  ['TITLE', []],
  ['VICTORY', ['victory']],
  ['DEFEAT', ['defeat']],
])('%s comes down to level 1, and fires %j', (type, expected) => {
  const bus = new TensionBus();
  const cues = [];
  bus.on('cue', (name) => cues.push(name));
  bus.addSource('threat', 1, { decayRate: 0 });
  run(bus, 2);
  bus.setTension(4, type);
  expect([run(bus, 2).value, cues]).toEqual([0, expected]);
});
