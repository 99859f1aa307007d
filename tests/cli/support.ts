import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packRecording, Recorder, TensionBus } from 'tension-engine';
import { afterAll } from 'vitest';
import { run } from '../../src/cli/run.js';
import { run as play } from '../support/bus.js';

export async function command(...args) {
  const result = { out: '', err: '' };
  const code = await run(args, { out: (text) => (result.out += text), err: (text) => (result.err += text) });
  return { code, ...result };
}

/** Returns a function that gives a path in a scratch folder, and writes the file if it is given contents. */
export function useScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'tension-cli-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, contents?) => {
    if (contents !== undefined) writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
}

/** A short playtest that ends with `ending` in its third room, whose type and labels are `name`. */
export function playtest(ending, name = 'ELITE') {
  const bus = new TensionBus();
  const recorder = new Recorder(bus);
  bus.bind(name, () => 0.1 + 0.1 * Math.sin(bus.frame.time));
  for (const [level, room, row] of [
    [3, 'COMBAT', 'tension'],
    [1, 'REST', 'relief'],
    [4, name, name === 'ELITE' ? 'climax' : name],
  ]) {
    bus.setTension(level, room);
    recorder.mark('row', row);
    play(bus, 30, 10);
  }
  recorder.mark(ending, name);
  // The game restarts at once, as many do.
  bus.setTension(1, 'EVENT');
  play(bus, 5, 10);
  return packRecording(recorder.recording());
}
