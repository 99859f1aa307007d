import type { TensionBus } from '../core/bus/bus.js';
import { type Holds, holdsOf } from '../core/bus/holds.js';
import type { Request } from './protocol.js';

const PAUSE_REASON = 'workbench';

/** What a workbench does to a game. All of it that lasts is undone when the workbench leaves. */
export class Controls {
  readonly holds: Holds;
  holdsPause = false;
  readonly #bus: TensionBus;
  /** False while the held level is the overlay's. */
  #holdsValue = false;
  #cancelLanding: (() => void) | undefined;
  readonly #forgetLanding = (): void => (this.#cancelLanding = undefined);

  constructor(bus: TensionBus) {
    this.#bus = bus;
    this.holds = holdsOf(bus, 'connectWorkbench');
  }

  obey(request: Exclude<Request, { type: 'sendRecording' }>): void {
    const [bus, { holds }] = [this.#bus, this];
    switch (request.type) {
      case 'override':
        this.#holdsValue = request.value !== null;
        return holds.holdValue(request.value);
      case 'mood':
        return holds.holdMood(request.name, request.weight);
      case 'releaseMood':
        return holds.releaseMood(request.name);
      case 'cue':
        return bus.cue(request.name);
      case 'pause':
        this.holdsPause = request.paused;
        return request.paused ? bus.pause(PAUSE_REASON) : bus.resume(PAUSE_REASON);
      case 'anticipate':
        // The game's own build-up may be waiting to spawn its boss.
        if (bus.anticipation) return;
        this.#cancelLanding = bus.anticipate(request.level, request.roomType, {
          bars: request.bars,
          onLand: this.#forgetLanding,
          onCancel: this.#forgetLanding,
        });
        return;
      case 'cancel':
        return this.#cancelLanding?.();
    }
  }

  get anticipating(): boolean {
    return this.#cancelLanding !== undefined;
  }

  /** A mood that was renamed or removed while it was held could never be let go of by hand. */
  releaseLostMoods(): void {
    for (const name of this.holds.moods.keys())
      if (!Object.hasOwn(this.#bus.profile.moods, name)) this.holds.releaseMood(name);
  }

  releaseAll(): void {
    if (this.#holdsValue) this.obey({ type: 'override', value: null });
    for (const name of this.holds.moods.keys()) this.holds.releaseMood(name);
    this.obey({ type: 'pause', paused: false });
    this.obey({ type: 'cancel' });
  }
}
