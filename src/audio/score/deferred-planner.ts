import type { Seconds } from '../../core/math.js';
import type {
  Entry,
  Harmony,
  Parts,
  Position,
  Request,
  SectionPlanner,
  MusicInputs,
  Span,
  Stinger,
  Timing,
} from '../transport/types.js';
import { BUILT_IN_PARTS } from './built-in-parts.js';
import type { ScorePlanner } from './planner.js';
import type { Section } from './section-graph.js';

const NO_SCORE: Entry = { section: null, timing: null, beat: 0, pickup: 0, parts: BUILT_IN_PARTS, fade: 0 };

/** Plans the built-in music alone, until the real planner has been downloaded with the first score. */
export class DeferredPlanner implements SectionPlanner {
  #planner: ScorePlanner | undefined;
  #lastRequest: Request | undefined;
  /** The real planner's own entry for the music that was playing when it came. */
  #takenOver: Entry | undefined;

  get nextChange(): Seconds {
    return this.#planner?.nextChange ?? Infinity;
  }

  get section(): Section | undefined {
    return this.#planner?.section;
  }

  get riser(): boolean {
    return this.#planner?.riser ?? true;
  }

  /** `planner` must have no score yet, so that it carries on with the built-in music. */
  handOver(planner: ScorePlanner): void {
    this.#planner = planner;
    if (this.#lastRequest) this.#takenOver = planner.start(this.#lastRequest, true);
  }

  start(request: Request, resumes: boolean): Entry {
    this.#lastRequest = request;
    return this.#entryFor(this.#planner?.start(request, resumes));
  }

  plan(position: Position, request: Request): Entry {
    this.#lastRequest = request;
    return this.#entryFor(this.#planner?.plan(position, request));
  }

  play(span: Span): Harmony | null {
    return this.#planner?.play(span) ?? null;
  }

  follow(inputs: MusicInputs, time: Seconds): void {
    this.#planner?.follow(inputs, time);
  }

  rewind(time: Seconds): void {
    this.#planner?.rewind(time);
  }

  stop(time: Seconds): void {
    this.#planner?.stop(time);
  }

  timingFor(inputs: MusicInputs): Timing | null {
    return this.#planner?.timingFor(inputs) ?? null;
  }

  partsFor(inputs: MusicInputs): Parts {
    return this.#planner?.partsFor(inputs) ?? BUILT_IN_PARTS;
  }

  stinger(cue: string): Stinger | undefined {
    return this.#planner?.stinger(cue);
  }

  #entryFor(entry: Entry | undefined): Entry {
    return entry && entry !== this.#takenOver ? entry : NO_SCORE;
  }
}
