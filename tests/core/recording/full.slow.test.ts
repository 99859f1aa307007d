import { parseRecording, Recorder } from 'tension-engine';
import { expect, it } from 'vitest';
import { watchedBus } from '../../support/bus.js';

it.each([
  ['ASCII', 'x'.repeat(1000)],
  ['Japanese', '死'.repeat(1000)],
])('a recorder stops, and says so, while a file of %s marks still opens', (_name, label) => {
  const { bus, errors } = watchedBus();
  const recorder = new Recorder(bus);
  for (let i = 0; i < 150_000; i++) recorder.mark('note', label);
  const file = new TextEncoder().encode(JSON.stringify(recorder.recording()));
  expect(errors).toEqual([expect.stringContaining('The recording is full')]);
  expect(file.length).toBeGreaterThan(149e6);
  expect(parseRecording(file).events.at(-1).label).toBe(label);
});
