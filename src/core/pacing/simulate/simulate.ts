import { describe, messageOf } from '../../errors.js';
import type { Seed } from '../../random.js';
import { readSettings, type Settings, type SimulationOptions, type SimulationProgress } from './options.js';
import { type PlayerReport, type SimulationReport, Tally } from './report.js';
import { Run } from './run.js';

/** The first run has the seed itself, so that any run can be played again alone. 7 and '7' give the same runs. */
function seedOfRun(first: Seed, index: number): Seed {
  const number = Number(first);
  if (String(number) === String(first) && Number.isInteger(number) && Math.abs(number) < 1e15)
    return number + index;
  return index === 0 ? first : `${first}-${index}`;
}

function* play(settings: Settings): Generator<SimulationProgress, SimulationReport, void> {
  const { runs, step, players, limits, onProgress } = settings;
  const reports: PlayerReport[] = [];
  for (const player of players) {
    const tally = new Tally(limits);
    for (let index = 0; index < runs; index++) {
      const seed = seedOfRun(settings.seed, index);
      const run = new Run(settings, seed);
      try {
        run.play(player);
      } catch (cause) {
        const which = `player ${describe(player.name)}, seed ${describe(seed)}`;
        throw new Error(`simulatePacing: the run failed (${which}): ${messageOf(cause)}`, { cause });
      }
      tally.add(run.log, seed);
      const progress = { done: reports.length * runs + index + 1, total: players.length * runs };
      onProgress?.(progress);
      yield progress;
    }
    reports.push(tally.report(player.name));
  }
  return { runs, step, players: reports };
}

/**
 * `simulatePacing`, one run at a time, for a page that must keep drawing. Each `next()` plays a run and yields the
 * progress, and the last returns the report. To cancel, stop calling it.
 */
export function simulatePacingSteps(
  options: SimulationOptions = {},
): Generator<SimulationProgress, SimulationReport, void> {
  return play(readSettings(options));
}

/** Plays many seeded runs with models of players through the real bus, pacers and director. A model is no playtest. */
export function simulatePacing(options: SimulationOptions = {}): SimulationReport {
  const steps = simulatePacingSteps(options);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
