import type { Seconds } from '../../core/math.js';
import type { Command, VoiceStart } from './commands.js';
import type { GroupParam } from './types.js';

type Of<Type> = Extract<Command, { type: Type }>;

/** What a renderer has been told that still matters, so that a new one can take over from one that has failed. */
export class Journal {
  readonly #loads = new Map<number, Of<'load'>>();
  readonly #groups = new Map<number, { made: Of<'group'>; sets: Map<GroupParam, Of<'set'>> }>();
  /** The loops that sound until they are released, with their samples. Other notes are soon over. */
  #held: { start: VoiceStart; load: Of<'load'> }[] = [];
  #cutoff: Of<'cutoff'> | undefined;

  record(command: Command): void {
    switch (command.type) {
      case 'load':
        return void this.#loads.set(command.id, command);
      case 'unload':
        return void this.#loads.delete(command.id);
      case 'group':
        return void this.#groups.set(command.id, { made: command, sets: new Map() });
      case 'set':
        return void this.#groups.get(command.group)?.sets.set(command.param, command);
      case 'cutoff':
        return void (this.#cutoff = command);
      case 'start': {
        const load = this.#loads.get(command.sample);
        const lasts = command.end === Infinity && (command.decay === Infinity || command.sustain > 0);
        if (lasts && load?.sample.loopStart !== undefined) this.#held.push({ start: command, load });
        return;
      }
      case 'release':
        return void (this.#held = this.#held.filter(({ start }) => start.note !== command.note));
      case 'stop': {
        const stopped = new Set([command.group]);
        // A group always comes after its parent.
        for (const [id, { made }] of this.#groups) if (stopped.has(made.parent ?? 0)) stopped.add(id);
        this.#held = this.#held.filter(({ start }) => !stopped.has(start.group));
        for (const id of command.remove ? stopped : []) this.#groups.delete(id);
        return;
      }
      case 'dispose':
        for (const known of [this.#loads, this.#groups]) known.clear();
        this.#held = [];
    }
  }

  /** The commands that bring a new renderer up to `now`. */
  replay(now: Seconds): Command[] {
    const jump = (set: Of<'set'>): Of<'set'> => ({ ...set, time: now, seconds: 0 });
    const idle = [...new Set(this.#held.map(({ load }) => load))].filter(({ id }) => !this.#loads.has(id));
    return [
      ...this.#loads.values(),
      ...[...this.#groups.values()].flatMap(({ made, sets }) => [made, ...[...sets.values()].map(jump)]),
      ...(this.#cutoff ? [this.#cutoff] : []),
      ...idle,
      ...this.#held.map(({ start }) => start),
      ...idle.map(({ id }): Command => ({ type: 'unload', id })),
    ];
  }
}
