import { barsPerRound } from '../audio/composer/bar-plan.js';
import type { AudioEngine } from '../audio/engine.js';
import { formFor, STANDARD_FORMS } from '../audio/form/index.js';
import type { RenderWatcher } from '../audio/offline/render.js';
import { BUILT_IN, type Section } from '../audio/score/section-graph.js';
import { endOfPass, type Loop } from '../audio/theory/loops.js';
import { type Beats, EPSILON, type StepEvent } from '../audio/transport/types.js';
import type { Seconds } from '../core/math.js';
import { type BankPiece, LEAD, SAMPLE_RATE } from './manifest.js';
import { cut, fadeOut, frameAt, type Samples } from './samples.js';
import type { Situation } from './situations.js';

/** A loop that has not closed by then is closed at the next bar line. */
const LONGEST_LOOP: Seconds = 400;
/** The length to render. What is not needed of it takes next to no time. */
export const LONGEST_TAKE: Seconds = LONGEST_LOOP + 40;
/** A short section goes round until it has this many beats, so that its variations and its form are heard. */
const FEWEST_BEATS: Beats = 192;
/** How long the last notes may ring. */
const TAIL: Seconds = 4;
const SPLICE: Seconds = 0.08;

/**
 * Follows a render until its music has come round or ended, and cuts a piece from it. The piece goes on for a few bars
 * past that point, and loops back as far past the loop's start, so that what rings over the seam is in the file.
 */
export class Take implements RenderWatcher {
  readonly #situation: Situation;
  readonly #steps: StepEvent[] = [];
  /** The step at which each section was first entered. */
  readonly #entries = new Map<Section, number>();
  #section: Section | undefined;
  #beat: Beats = 0;
  /** Steps. With no `#loopFrom`, the music ends at `#loopTo`. */
  #loopFrom: number | undefined;
  #loopTo: number | undefined;
  #end: number | undefined;
  #hasStopped = false;

  constructor(situation: Situation) {
    this.#situation = situation;
  }

  onStep(step: StepEvent, engine: AudioEngine): void {
    const index = this.#steps.push(step) - 1;
    if (this.#loopTo === undefined) this.#findLoop(engine.score.planner.section ?? BUILT_IN, step, index);
    else if (step.step === 0 && step.time >= this.#steps[this.#loopTo]!.time + TAIL) this.#end ??= index;
    this.#beat += (step.duration * step.bpm) / 60;
  }

  isDone(time: Seconds, engine: AudioEngine): boolean {
    if (this.#loopTo === undefined) return false;
    // The composer's next round is other music, so only what rings on from this one is wanted.
    this.#hasStopped = !this.#section!.form && time + 0.02 > this.#steps[this.#loopTo]!.time;
    const isDone = this.#hasStopped || (this.#end !== undefined && time > this.#steps[this.#end]!.time);
    if (isDone) engine.transport.stop(true);
    return isDone;
  }

  finish(buffer: AudioBuffer): { samples: Samples; piece: Omit<BankPiece, 'file'> } {
    const steps = this.#steps;
    const [from = 0, to] = [this.#loopFrom, this.#loopTo!];
    // After the seam come the loop's first bars again.
    const again = steps.slice(from);
    const overlap = again.findIndex(({ step, time }) => step === 0 && time >= again[0]!.time + TAIL);
    const loops = this.#loopFrom !== undefined;
    const [head, seam] = [frameAt(steps[from]!.time), frameAt(steps[to]!.time)];
    const extra = loops ? frameAt(again[overlap]!.time) - head : frameAt(TAIL);
    const end = seam + extra;
    const samples = cut(buffer, end, (rendered, i) => {
      if (i < seam) return rendered[i]!;
      const first = loops ? rendered[head + i - seam]! : 0;
      if (this.#hasStopped) return first + rendered[i]! * fadeOut(i, end, 1);
      return first + (rendered[i]! - first) * fadeOut(i, end, SPLICE);
    });

    const barsInLoop = steps[to]!.bar - steps[from]!.bar;
    const repeated = loops ? again.slice(0, overlap + 1) : [];
    const beats = [
      ...steps.slice(0, loops ? to : to + 1).map((step) => ({ ...step, frame: frameAt(step.time) })),
      ...repeated.map((step) => ({
        ...step,
        frame: frameAt(step.time) - head + seam,
        bar: step.bar + barsInLoop,
      })),
    ].filter(({ step }) => step % 4 === 0);
    const timeOf = (frame: number): Seconds => Number((LEAD + frame / SAMPLE_RATE).toFixed(6));
    const { name, parts } = this.#section!;
    const piece = {
      loopStart: loops ? timeOf(head + extra) : undefined,
      loopBeat: loops ? beats.findIndex(({ frame }) => frame === head + extra) : undefined,
      section: name ?? undefined,
      ambience: parts.ambient,
      heartbeat: parts.heartbeat,
      beats: beats.map(({ frame }) => timeOf(frame)),
      bars: beats.map(({ bar, step, beatsPerBar }) =>
        Number((bar - steps[0]!.bar + step / 4 / beatsPerBar).toFixed(4)),
      ),
    };
    return { samples, piece };
  }

  #findLoop(section: Section, step: StepEvent, index: number): void {
    if (section !== this.#section) {
      this.#section = section;
      this.#beat = 0;
      // Sections that each play once may lead round in a ring.
      if (this.#entries.has(section)) [this.#loopFrom, this.#loopTo] = [this.#entries.get(section), index];
      else this.#entries.set(section, index);
    }
    if (this.#loopTo !== undefined || step.step !== 0) return;
    if (step.time > LONGEST_LOOP) [this.#loopFrom, this.#loopTo] = [this.#loopFrom ?? 0, index];
    if (section.ends) return;
    const loop = section.form ?? this.#builtInLoop(section);
    if (this.#beat + EPSILON >= loop.loopStart) this.#loopFrom ??= index;
    const end = section.form
      ? endOfPass(loop, Math.ceil(FEWEST_BEATS / (loop.beats - loop.loopStart)) - 1)
      : loop.beats;
    if (this.#beat + EPSILON >= end) this.#loopTo = index;
  }

  /** One round of the style's form, or a bar of the silence where no section plays. What ends has no loop start. */
  #builtInLoop({ parts }: Section): Loop {
    const { style, level, rule } = this.#situation;
    if (!parts.music) return { beats: 4, loopStart: Infinity };
    const ends = formFor(style.form ?? STANDARD_FORMS, level, rule.room ?? '').some(({ last }) => last);
    return { beats: 4 * barsPerRound(style, level, rule.room), loopStart: ends ? Infinity : 0 };
  }
}
