import { Recorder, Replay, TensionBus } from 'tension-engine';
import { expect, it } from 'vitest';

it("lands at the room's own value when the tracks of that step hold the inputs from before the landing", () => {
  const replay = new Replay({
    ...new Recorder(new TensionBus()).recording(),
    steps: [1e6, 1e6],
    tracks: [
      { input: 'baseline', gaps: [1], changes: [3000] },
      { input: 'timeInRoom', gaps: [1], changes: [700_000] },
    ],
    events: [
      { step: 0, type: 'anticipate', level: 4, roomType: 'BOSS', cue: 'boss', bars: 0.5 },
      { step: 1, type: 'land' },
    ],
  });
  replay.advance(2);
  expect(replay.bus.frame.value).toBe(0.8);
});
