import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { getQuickJS } from 'quickjs-emscripten';
import * as TensionEngine from 'tension-engine';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { buildRuntime } from '../../scripts/build-global.mjs';
import { MOODY_PROFILE, moodyCall, perform, watchedBus } from '../support/bus.js';

const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');

let quickJs;
let script: string;
const evaluate = (code) =>
  quickJs.unwrapResult(quickJs.evalCode(code)).consume((handle) => quickJs.dump(handle));

/** Runs one function in both engines, and returns what each gave as JSON text. */
function inBoth(play, argument) {
  const source = `JSON.stringify((${play.toString()})(TensionEngine, ${JSON.stringify(argument)}))`;
  return [evaluate(source), JSON.stringify(play(TensionEngine, argument))];
}

beforeAll(async () => {
  quickJs = (await getQuickJS()).newContext();
  evaluate((script = await buildRuntime()));
});
afterAll(() => quickJs.dispose());

function replayFrames({ Replay }, recording) {
  const replay = new Replay(recording);
  const seen = [];
  replay.bus.on('frame', (frame) => seen.push(frame));
  replay.bus.on('cue', (name) => seen.push(name));
  replay.advance(Infinity);
  return seen;
}

describe('the runtime script in QuickJS', () => {
  it('has no host to lean on', () => {
    const globals = [
      'console',
      'setTimeout',
      'performance',
      'structuredClone',
      'TextDecoder',
      'window',
      'process',
    ];
    expect(evaluate(`[${globals.map((name) => `typeof ${name}`).join()}]`)).toEqual(
      globals.map(() => 'undefined'),
    );
  });

  it("calls nothing that V8 9.4 lacks, which is PuerTS's default in Unreal", () => {
    const later =
      'findLast findLastIndex toSorted toReversed toSpliced with groupBy withResolvers fromAsync isWellFormed';
    expect(later.split(' ').filter((name) => script.includes(`.${name}(`))).toEqual([]);
  });

  it.each(['v1/recording.json', 'v1-additions/recording-moods.json'])(
    'replays %s to the frames that Node gives',
    (path) => {
      const [embedded, node] = inBoth(replayFrames, fixture(path));
      expect(JSON.parse(node).length).toBeGreaterThan(4);
      expect(embedded).toBe(node);
    },
  );

  it('does so for any recording', () => {
    fc.assert(
      fc.property(fc.array(moodyCall, { maxLength: 120, size: 'max' }), (calls) => {
        const { bus } = watchedBus({ profile: MOODY_PROFILE });
        const recorder = new TensionEngine.Recorder(bus);
        const memory = {};
        for (const call of calls) perform(bus, call, memory);
        const [embedded, node] = inBoth(replayFrames, JSON.stringify(recorder.recording()));
        expect(embedded).toBe(node);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('runs, saves and records a game with every pacing tool and a wiring mistake, as Node does', () => {
    const [embedded, node] = inBoth((engine, sheet) => {
      const bus = new engine.TensionBus();
      // With nobody listening, this is where a console would be needed.
      if (typeof console === 'undefined') bus.setMood('misspelt');
      const recorder = new engine.Recorder(bus);
      const tracker = new engine.TensionTracker({ bus });
      const director = new engine.Director({ bus, seed: 3 });
      const tools = [
        tracker,
        director,
        new engine.EncounterPacer({ bus }),
        new engine.PeakEndManager({ bus }),
      ];
      tools.push(new engine.BeatSheetPlayer(JSON.parse(sheet), { bus }));
      const log = [];
      for (const { level, type } of engine.planRun({ rooms: 8, seed: 'embedded' })) {
        bus.setTension(level, type);
        bus.setMood('underwater', level / 5);
        tracker.impulse('trap', 0.2);
        for (let i = 0; i < 100; i++) log.push(director.takeSpawns(i % 4).length, bus.update(0.1).level);
        log.push(new engine.RunPacer().getAdvice(bus.frame.stress, 0.5));
        for (const saved of [bus, ...tools]) saved.restore(JSON.stringify(saved.snapshot()));
      }
      return [log, recorder.recording()];
    }, fixture('v1/beat-sheet.json'));
    expect(new Set(JSON.parse(node)[0]).size).toBeGreaterThan(4);
    expect(embedded).toBe(node);
  });
});
