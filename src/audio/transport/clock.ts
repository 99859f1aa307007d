import type { MusicalClock } from '../../core/bus/port.js';
import type { Timebase, Transport } from './transport.js';

/** The transport as a bus's clock. With the sound off it still tells the score's tempo and metre. */
export function clockOf(transport: Transport, time: Timebase): MusicalClock {
  return {
    heard: () => transport.map.countAt(time.heard()),
    renderedBar: () => transport.map.countAt(time.now())?.bar ?? null,
    tempo: (busBpm) => transport.heardStep?.event.bpm ?? transport.silentTiming.tempoAt(0, busBpm),
    beatsPerBar: () => transport.silentTiming.barAt(0).beats,
  };
}
