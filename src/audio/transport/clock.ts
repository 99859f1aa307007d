import type { MusicalClock } from '../../core/bus/port.js';
import type { Timebase, Transport } from './transport.js';

/** The transport as a bus's clock. With the sound off it still tells the score's tempo and metre. */
export function clockOf(transport: Transport, time: Timebase): MusicalClock {
  return {
    beat: () => transport.map.countAt(time.heard())?.beat ?? null,
    bar: () => transport.map.countAt(time.heard())?.bar ?? null,
    renderedBar: () => transport.map.countAt(time.now())?.bar ?? null,
    tempo: (busBpm) => transport.heardStep?.event.bpm ?? transport.silentTiming.tempoAt(0, busBpm),
    beatsPerBar: () => transport.heardStep?.event.beatsPerBar ?? transport.silentTiming.barAt(0).beats,
  };
}
