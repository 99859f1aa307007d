import { toValue } from '../../levels.js';
import { lerp, type Seconds } from '../../math.js';
import type { Seed } from '../../random.js';
import type { Limits } from '../lint/limits.js';
import { lintSession } from '../lint/lint.js';
import { endOf, reliefGapsOf, spikesOf } from '../lint/session.js';
import { type Finding, LINT_RULES, type LintRule } from '../lint/types.js';
import type { RunLog } from './log.js';

/** How one figure varies over the runs. `p10` and `p90` are the 10th and 90th percentiles. */
export interface Spread {
  min: number;
  p10: number;
  median: number;
  mean: number;
  p90: number;
  max: number;
}

/** All the runs of one player model. */
export interface PlayerReport {
  name: string;
  duration: Spread;
  /** The share of all time at each level, from level 1. */
  timeAtLevel: number[];
  spikes: Spread;
  /** Each run's longest time without relief. */
  reliefGap: Spread;
  deaths: Spread;
  /** For each room, its mean planned value and the spread of its mean value in play. */
  rooms: { index: number; planned: number; tension: Spread }[];
  /** Each rule that fired, and in how many runs. */
  findings: { rule: LintRule; runs: number }[];
  /** Each run with a finding. Simulate again with its `seed` and `runs: 1` to play it again. */
  badRuns: { seed: Seed; findings: Finding[] }[];
}

/** The result of a simulation, as plain JSON. */
export interface SimulationReport {
  /** For each player. */
  runs: number;
  step: Seconds;
  players: PlayerReport[];
}

function spreadOf(figures: readonly number[]): Spread {
  const sorted = Float64Array.from(figures).sort();
  const at = (share: number): number => {
    const place = share * (sorted.length - 1);
    return lerp(sorted[Math.floor(place)]!, sorted[Math.ceil(place)]!, place % 1);
  };
  const mean = figures.reduce((sum, figure) => sum + figure, 0) / figures.length;
  return { min: at(0), p10: at(0.1), median: at(0.5), mean, p90: at(0.9), max: at(1) };
}

/** Gathers one player's runs as they are played, so that no run's samples need be kept. */
export class Tally {
  readonly #limits: Limits;
  readonly #runs: Record<'duration' | 'spikes' | 'reliefGap' | 'deaths', number>[] = [];
  readonly #levelSteps = [0, 0, 0, 0, 0];
  readonly #rooms: { planned: number; values: number[] }[] = [];
  readonly #badRuns: PlayerReport['badRuns'] = [];

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  add(log: RunLog, seed: Seed): void {
    const limits = this.#limits;
    this.#runs.push({
      duration: endOf(log),
      spikes: spikesOf(log, limits).length,
      reliefGap: reliefGapsOf(log, limits).reduce((longest, { from, to }) => Math.max(longest, to - from), 0),
      deaths: log.marks.filter(({ kind }) => kind === 'death').length,
    });
    for (const [row, steps] of log.levelSteps.entries()) this.#levelSteps[row]! += steps;
    for (const [index, { level }] of log.rooms.entries()) {
      const room = (this.#rooms[index] ??= { planned: 0, values: [] });
      room.planned += toValue(level);
      room.values.push(log.roomValues[index]!);
    }
    const findings = lintSession(log, limits);
    if (findings.length > 0) this.#badRuns.push({ seed, findings });
  }

  report(name: string): PlayerReport {
    const runs = this.#runs;
    const allSteps = this.#levelSteps.reduce((sum, steps) => sum + steps, 0);
    const runsWith = (rule: LintRule): number =>
      this.#badRuns.filter(({ findings }) => findings.some((finding) => finding.rule === rule)).length;
    return {
      name,
      duration: spreadOf(runs.map(({ duration }) => duration)),
      timeAtLevel: this.#levelSteps.map((steps) => steps / allSteps),
      spikes: spreadOf(runs.map(({ spikes }) => spikes)),
      reliefGap: spreadOf(runs.map(({ reliefGap }) => reliefGap)),
      deaths: spreadOf(runs.map(({ deaths }) => deaths)),
      rooms: this.#rooms.map(({ planned, values }, index) => ({
        index,
        planned: planned / runs.length,
        tension: spreadOf(values),
      })),
      findings: LINT_RULES.map((rule) => ({ rule, runs: runsWith(rule) })).filter((entry) => entry.runs > 0),
      badRuns: this.#badRuns,
    };
  }
}
