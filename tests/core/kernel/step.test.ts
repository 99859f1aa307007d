import fc from 'fast-check';
import { parseProfile } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { commandsOf } from '../../../src/core/bus/port.js';
import { saveSnapshot } from '../../../src/core/kernel/save.js';
import { initialState } from '../../../src/core/kernel/state.js';
import { forecast, step } from '../../../src/core/kernel/step.js';
import { MOODY_PROFILE, moodyCall, perform, watchedBus } from '../../support/bus.js';

const profile = parseProfile(MOODY_PROFILE);

describe('the kernel', () => {
  it("gives a bus's frames from its commands as JSON, and changes no state that it is given", () => {
    const calls = fc.array(
      moodyCall.filter(([method]) => method !== 'bind'),
      { maxLength: 80, size: 'max' },
    );
    fc.assert(
      fc.property(calls, (script) => {
        const { bus } = watchedBus({ profile });
        let state = initialState(profile);
        let commands = [];
        const kept = [];
        const frames = { bus: [], kernel: [] };
        commandsOf(bus, 'test').listen({
          command: (command) => commands.push(JSON.parse(JSON.stringify(command))),
          update(_state, seconds) {
            kept.push({ state, commands, seconds, before: saveSnapshot(state) });
            const next = step(state, commands, seconds);
            frames.kernel.push(next.frame);
            [state, commands] = [next.state, []];
          },
        });
        bus.on('frame', (frame) => frames.bus.push(frame));
        const memory = {};
        for (const call of script) perform(bus, call, memory);
        expect(JSON.stringify(frames.kernel)).toBe(JSON.stringify(frames.bus));
        expect(kept.map((old) => saveSnapshot(old.state))).toEqual(kept.map(({ before }) => before));
        expect(kept.map((old) => step(old.state, old.commands, old.seconds).frame)).toEqual(frames.kernel);
      }),
      { seed: 1 },
    );
  });

  it('forecasts a landing with the player, decay and fades that it will meet', () => {
    const { state } = step(
      initialState(profile),
      [
        { type: 'player', player: { health: 0.2 } },
        { type: 'source', name: 'hit', amount: 0.5, decayRate: 0.25 },
        { type: 'mood', name: 'underwater', weight: 1 },
        { type: 'anticipate', level: 3, roomType: 'ELITE', cue: 'hit', bars: 2 },
      ],
      0,
    );
    const { frame } = forecast(state, 4);
    expect([frame.value, frame.bpm, frame.room.type]).toEqual([
      expect.closeTo(0.9),
      expect.closeTo(150 * 0.85),
      'ELITE',
    ]);
  });

  it('fires a room cue once for a room that is asked for twice in a row', () => {
    const boss = { type: 'room', level: 5, roomType: 'BOSS' };
    const first = step(initialState(profile), [boss], 0.1);
    const second = step(first.state, [boss], 0.3);
    const third = step(second.state, [boss], 0);
    const cues = [first, second, third].map(({ events }) => events.find(({ type }) => type === 'room').cue);
    expect(cues).toEqual(['boss', null, 'boss']);
  });
});
