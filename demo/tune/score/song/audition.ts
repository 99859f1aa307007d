// Plays a song's own file beside the editor: against a click, or across the seam of its loop.
import { signal } from '@preact/signals';
import type { Seconds } from 'tension-engine';
import type { TensionAudio } from 'tension-engine/audio';
import { beatsBetween, type Grid } from '../song-grid.js';

const REASON = 'song editor';
/** How much is heard on each side of the seam. */
const AROUND_SEAM: Seconds = 3;
/** As the engine crossfades an arranged song's seam, on a beat and in free time. */
const SEAM_FADES = { onBeat: 0.04, free: 0.6 };
/** A decoder that leaves more than this has left something other than padding at the start. */
const MOST_PADDING: Seconds = 0.06;
const LEAD: Seconds = 0.08;
/** Leaves room for the click. */
const SONG_GAIN = 0.4;

/** The decoded file, and the padding at its start, which the description's times leave out. */
export interface SongSound {
  buffer: AudioBuffer;
  padding: Seconds;
}

export async function decodeSong(file: Blob, duration: Seconds): Promise<SongSound> {
  const buffer = await new OfflineAudioContext(1, 1, 32_000).decodeAudioData(await file.arrayBuffer());
  const extra = buffer.duration - duration;
  return { buffer, padding: extra > 0 && extra < MOST_PADDING ? extra : 0 };
}

/** The music is paused while one of these plays. */
export class Audition {
  readonly playing = signal<'click' | 'seam' | undefined>(undefined);
  readonly #audio: TensionAudio;
  #context: AudioContext | undefined;
  #placeAt: (time: Seconds) => Seconds = () => 0;

  constructor(audio: TensionAudio) {
    this.#audio = audio;
  }

  /** The place in the song that is being heard. */
  get place(): Seconds | undefined {
    return this.#context && this.#placeAt(Math.max(0, this.#context.currentTime - LEAD));
  }

  playWithClick(sound: SongSound, grid: Grid, from: Seconds): void {
    const context = this.#open('click', (time) => from + time);
    this.#play(sound, from, LEAD, grid.duration - from, [0, 0]).onended = () => this.#end(context);
    const level = new GainNode(context, { gain: 0 });
    const click = new OscillatorNode(context);
    click.connect(level).connect(context.destination);
    click.start();
    for (const { time, isDownbeat } of beatsBetween(grid, from, grid.duration)) {
      const at = LEAD + time - from;
      click.frequency.setValueAtTime(isDownbeat ? 1760 : 1175, at);
      level.gain.setValueAtTime(0.4, at).setTargetAtTime(0, at + 0.005, 0.008);
    }
  }

  playSeam(sound: SongSound, { bpm, loop: { start, end } }: Grid): void {
    const around = Math.min(AROUND_SEAM, end - start);
    const fade = Math.min(bpm ? SEAM_FADES.onBeat : SEAM_FADES.free, start, around / 2);
    const context = this.#open('seam', (time) => time - around + (time < around ? end : start));
    this.#play(sound, end - around, LEAD, around, [0.02, fade]);
    this.#play(sound, start - fade, LEAD + around - fade, around + fade, [fade, 0.3]).onended = () =>
      this.#end(context);
  }

  stop(): void {
    this.#end(this.#context);
  }

  #open(kind: 'click' | 'seam', placeAt: (time: Seconds) => Seconds): AudioContext {
    void this.#context?.close();
    this.#audio.pause(REASON);
    this.#placeAt = placeAt;
    this.playing.value = kind;
    return (this.#context = new AudioContext());
  }

  #end(context: AudioContext | undefined): void {
    if (!context || context !== this.#context) return;
    void context.close();
    this.#context = this.playing.value = undefined;
    this.#audio.resume(REASON);
  }

  #play(
    { buffer, padding }: SongSound,
    from: Seconds,
    time: Seconds,
    seconds: Seconds,
    [fadeIn, fadeOut]: [Seconds, Seconds],
  ): AudioBufferSourceNode {
    const context = this.#context!;
    const source = new AudioBufferSourceNode(context, { buffer });
    const level = new GainNode(context);
    level.gain
      .setValueAtTime(0, time)
      .linearRampToValueAtTime(SONG_GAIN, time + fadeIn)
      .setValueAtTime(SONG_GAIN, time + seconds - fadeOut)
      .linearRampToValueAtTime(0, time + seconds);
    source.connect(level).connect(context.destination);
    source.start(time, padding + from, seconds);
    return source;
  }
}
