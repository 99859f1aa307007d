import { computed, signal } from '@preact/signals';
import type { Frame, TensionBus } from 'tension-engine';
import type { TensionAudio } from 'tension-engine/audio';
import { roundTo } from '../base/format.js';

const SILENT_BEATS_PER_BAR = 4;
/** A meter reads empty at the one and full at the other. */
const FLOOR_DECIBELS = -62;
const TOP_DECIBELS = -16;

/** What a bus and its sound are doing, as signals. Each changes only when what is shown of it would. */
export class Monitor {
  readonly frame = signal<Frame>(undefined!);
  /** The tempo of the bus's beat, which under a score of stems is not the frame's. */
  readonly bpm = signal(0);
  /** The beat within its bar, from 0. */
  readonly beat = signal(0);
  readonly beatsPerBar = signal(SILENT_BEATS_PER_BAR);
  /** How much of the wait for an anticipated landing has passed, or null when there is none. */
  readonly buildUp = signal<number | null>(null);
  /** Each layer's loudness, 0..1. */
  readonly meters = signal<Readonly<Record<string, number>>>({});

  readonly value = computed(() => roundTo(this.frame.value.value, 0.002));
  readonly level = computed(() => this.frame.value.level);
  readonly phase = computed(() => this.frame.value.phase);
  readonly roomType = computed(() => this.frame.value.room.type);
  /** The moods that are on, for the HUD. */
  readonly moods = computed(() =>
    Object.entries(this.frame.value.moods)
      .filter(([, weight]) => weight > 0)
      .map(([name]) => name)
      .join(' · '),
  );
  readonly mechanics = computed(() => this.frame.value.mechanics);

  constructor(frame: Frame) {
    this.frame.value = frame;
    this.bpm.value = Math.round(frame.bpm);
  }

  /** Takes the metre from the sound, since a recorded section may have its own. */
  listenTo(audio: TensionAudio): void {
    audio.on('bar', ({ beatsPerBar }) => (this.beatsPerBar.value = beatsPerBar));
    audio.on('state', () => (this.beatsPerBar.value = SILENT_BEATS_PER_BAR));
  }

  read(bus: TensionBus): void {
    const { anticipation } = bus;
    const bar = bus.bar();
    this.frame.value = bus.frame;
    this.bpm.value = Math.round(bus.tempo());
    this.beat.value = Math.floor((bar % 1) * this.beatsPerBar.peek());
    this.buildUp.value =
      anticipation && (bar - anticipation.startBar) / (anticipation.landBar - anticipation.startBar);
  }

  /** Takes amplitudes, or for stems (`section/layer`) gains. A meter jumps up and sinks slowly. */
  readMeters(amplitudes: Readonly<Record<string, number>>): void {
    const before = this.meters.peek();
    const shares = Object.entries(amplitudes).map(([name, amplitude]) => {
      const share = name.includes('/')
        ? amplitude
        : (20 * Math.log10(amplitude) - FLOOR_DECIBELS) / (TOP_DECIBELS - FLOOR_DECIBELS);
      return [name, roundTo(Math.min(1, Math.max(0, share, (before[name] ?? 0) - 0.06)), 0.01)];
    });
    this.meters.value = Object.fromEntries(shares);
  }
}
