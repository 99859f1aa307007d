import type { Seconds } from '../../core/math.js';
import type { Command } from './commands.js';
import {
  type GroupParam,
  type NoteEvent,
  type Sample,
  SAMPLER_OUTPUTS,
  type SamplerOutput,
  type Zone,
} from './types.js';
import { isPlayable, voiceStart } from './voice-start.js';

/** What a group needs of its sampler. */
export interface GroupHost {
  send(command: Command): void;
  nextId(): number;
  /** Makes sure that the renderer has the sample, and gives its id. */
  load(sample: Sample, time: Seconds): number;
  levelOf(group: number): number;
}

/** The shortest change that does not click. */
const SMOOTH: Seconds = 0.03;

function within(value: number, range: readonly [number, number] | undefined): boolean {
  return !range || (value >= range[0] && value <= range[1]);
}

export function playsNote(
  { keys, velocities }: Zone,
  { pitch, velocity }: Pick<NoteEvent, 'pitch' | 'velocity'>,
): boolean {
  return within(Math.round(pitch), keys) && within(Math.min(1, velocity), velocities);
}

/** Notes that are turned up, panned, bent and stopped together: a layer, a MIDI track, a stinger. It costs no node. */
export class Group {
  readonly #host: GroupHost;
  readonly #id: number;
  readonly #output: number;

  constructor(host: GroupHost, into: SamplerOutput | Group) {
    const inside = typeof into !== 'string';
    this.#host = host;
    this.#id = host.nextId();
    this.#output = inside ? into.#output : SAMPLER_OUTPUTS.indexOf(into);
    host.send({ type: 'group', id: this.#id, parent: inside ? into.#id : undefined, output: this.#output });
  }

  /** Returns the number by which `release` knows the note. */
  play(event: NoteEvent): number {
    const note = this.#host.nextId();
    for (const zone of event.instrument.zones) {
      if (!playsNote(zone, event)) continue;
      const sample = this.#host.load(zone.sample, event.time);
      const start = voiceStart(zone, event, { note, group: this.#id, sample });
      if (isPlayable(start)) this.#host.send(start);
    }
    return note;
  }

  /** Ends a note, over `fade` or else its own release. One that has not begun by `time` never sounds. */
  release(note: number, time: Seconds, fade?: Seconds): void {
    this.#host.send({ type: 'release', note, time, fade });
  }

  /** Moves in a straight line from `time`, for `seconds`. It replaces any move planned for `time` or later. */
  set(param: GroupParam, value: number, time: Seconds, seconds: Seconds = SMOOTH): void {
    if (!Number.isFinite(value + time + seconds)) return;
    this.#host.send({ type: 'set', group: this.#id, param, value, time, seconds });
  }

  /** Releases every note sent so far, to this group or one inside it. The group can play on. */
  stop(time: Seconds, fade?: Seconds): void {
    this.#host.send({ type: 'stop', group: this.#id, time, fade, remove: false });
  }

  /** As `stop`, then forgets this group and those inside it. A `time` of `Infinity` lets their notes play out. */
  dispose(time: Seconds, fade?: Seconds): void {
    this.#host.send({ type: 'stop', group: this.#id, time, fade, remove: true });
  }

  /** The RMS of its notes after its gain, before the reverb. It is measured only while this is being called. */
  meter(): number {
    return this.#host.levelOf(this.#id);
  }
}
