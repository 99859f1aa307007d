import type { Seconds } from '../../../core/math.js';
import {
  type Command,
  CUTOFF_GLIDE,
  MAX_VOICES,
  OPEN_HZ,
  QUICK_FADE,
  type Reply,
  REVERB_TIME,
  type VoiceStart,
} from '../commands.js';
import { Moves } from '../moves.js';
import { type Sample, SAMPLER_OUTPUTS } from '../types.js';
import { GroupState } from './group-state.js';
import { type Address, BLOCK, createKernel, type Kernel } from './kernel.js';
import { Voice } from './voice.js';

/** Fading voices cost as much as any, so a flood of notes must not pile them up. */
const MAX_WITH_FADING = 2 * MAX_VOICES;
const METER_WINDOW: Seconds = 0.05;
/** The meters stop once nobody has read them for this long. */
const METER_TIMEOUT: Seconds = 1;

/** The sampler's sound, block by block: it keeps time, groups and samples for the kernel. It uses nothing of the browser's. */
export class Engine {
  readonly #sampleRate: number;
  readonly #reply: (reply: Reply) => void;
  readonly #kernel: Kernel;
  /** The block of each output and side, in the kernel's memory. */
  readonly #sounds: Float32Array[][];
  readonly #samples = new Map<number, Sample>();
  readonly #groups = new Map<number, GroupState>();
  readonly #voices = new Map<Address, Voice>();
  readonly #cutoff = new Moves(OPEN_HZ);
  /** Yet to begin, the latest first. */
  readonly #waiting: Voice[] = [];
  #sorted = true;
  /** The end of the last block mixed, and so the earliest time at which anything can still happen. */
  #now: Seconds = 0;
  /** Of that block: a bit for each output that has sound, and the frames not yet handed out. */
  #sounding = 0;
  #unread = 0;
  /** No group moves after this. */
  #settlesAt: Seconds = 0;
  #meterUntil: Seconds = 0;
  #meteredFrames = 0;

  constructor(binary: BufferSource, sampleRate: number, reply: (reply: Reply) => void) {
    this.#sampleRate = sampleRate;
    this.#reply = reply;
    const kernel: Kernel = (this.#kernel = createKernel(binary, {
      feed: (address, into, frames, isReleased) => {
        const { feed, isStereo } = this.#voices.get(address)!;
        return feed.write(isStereo ? stereo : mono, into >> (isStereo ? 2 : 1), frames, isReleased > 0);
      },
      ended: (address) => {
        if (this.#now < this.#meterUntil) this.#voices.get(address)!.meter();
        this.#voices.delete(address);
      },
    }));
    kernel.setUp(sampleRate, SAMPLER_OUTPUTS.length, MAX_WITH_FADING, REVERB_TIME);
    const { buffer } = kernel.memory;
    const [mono, stereo] = [new Int16Array(buffer), new Int32Array(buffer)];
    this.#sounds = SAMPLER_OUTPUTS.map((_, output) =>
      [0, 1].map((side) => new Float32Array(buffer, kernel.soundOf(output) + 4 * BLOCK * side, BLOCK)),
    );
  }

  get sounding(): Voice[] {
    return [...this.#voices.values()];
  }

  get samples(): Iterable<Sample> {
    return this.#samples.values();
  }

  /** Writes the sound that begins at `frame` into `buffers`, which come silent: two for each output. */
  render(buffers: Float32Array[][], frame: number): void {
    const { length } = buffers[0]![0]!;
    for (let offset = 0; offset < length;) {
      if (this.#unread === 0) this.#mixBlock(frame + offset);
      const from = BLOCK - this.#unread;
      const count = Math.min(this.#unread, length - offset);
      for (let output = 0; output < buffers.length; output++) {
        for (let side = 0; side < 2 && this.#sounding & (1 << output); side++) {
          const sound = this.#sounds[output]![side]!;
          buffers[output]![side]!.set(count === BLOCK ? sound : sound.subarray(from, from + count), offset);
        }
      }
      offset += count;
      this.#unread -= count;
    }
  }

  #mixBlock(frame: number): void {
    const waiting = this.#waiting;
    const isMoving = this.#now <= this.#settlesAt;
    const now = (this.#now = (frame + BLOCK) / this.#sampleRate);
    if (isMoving) {
      for (const voice of this.#voices.values()) {
        voice.group.update(now);
        voice.followGroup();
      }
    }
    if (!this.#sorted) waiting.sort((a, b) => b.firstFrame - a.firstFrame);
    this.#sorted = true;
    while (waiting.length > 0 && waiting[waiting.length - 1]!.firstFrame < frame + BLOCK)
      this.#begin(waiting.pop()!);
    const hz = this.#cutoff.at(now);
    const isMetering = now < this.#meterUntil;
    this.#sounding = this.#kernel.render(frame, hz < OPEN_HZ ? hz : Infinity, isMetering);
    this.#unread = BLOCK;
    if (isMetering && (this.#meteredFrames += BLOCK) >= METER_WINDOW * this.#sampleRate) this.#sendLevels();
  }

  apply(command: Command): void {
    const groups = this.#groups;
    const now = this.#now;
    switch (command.type) {
      case 'start':
        return this.#schedule(command);
      case 'load':
        return void this.#samples.set(command.id, command.sample);
      case 'unload':
        return void this.#samples.delete(command.id);
      case 'release':
        return this.#release((voice) => voice.start.note === command.note, command.time, command.fade);
      case 'group':
        return void groups.set(command.id, new GroupState(groups.get(command.parent ?? 0), command.output));
      case 'set': {
        const group = groups.get(command.group);
        if (!group) return;
        // A group with no voices is never read, and would pile its moves up.
        group.update(now);
        // A late move begins now, and does not jump to where it would have got to.
        const time = Math.max(command.time, now);
        this.#settlesAt = Math.max(this.#settlesAt, time + command.seconds);
        return group.set(command.param, command.value, time, command.seconds);
      }
      case 'stop': {
        const stopped = groups.get(command.group);
        if (!stopped) return;
        this.#release((voice) => voice.group.isWithin(stopped), command.time, command.fade);
        if (command.remove) for (const [id, group] of groups) if (group.isWithin(stopped)) groups.delete(id);
        return;
      }
      case 'cutoff':
        // The first one sets the filter up, and is no move.
        return this.#cutoff.set(
          command.hz,
          Math.max(command.time, now),
          now > 0 || command.time > 0 ? CUTOFF_GLIDE : 0,
        );
      case 'meter':
        this.#meterUntil = now + METER_TIMEOUT;
        return;
      case 'sync':
        return this.#reply({ type: 'synced' });
      case 'dispose':
        return;
    }
  }

  #schedule(start: VoiceStart): void {
    const sample = this.#samples.get(start.sample);
    const group = this.#groups.get(start.group);
    if (!sample?.length || !group) return;
    start.time = Math.max(start.time, this.#now);
    start.end = Math.max(start.end, start.time);
    this.#waiting.push(new Voice(start, sample, group, this.#kernel, this.#sampleRate));
    this.#sorted = false;
  }

  #release(chosen: (voice: Voice) => boolean, time: Seconds, fade: Seconds | undefined): void {
    const waiting = this.#waiting;
    for (let i = waiting.length; i-- > 0;) {
      const voice = waiting[i]!;
      if (!chosen(voice)) continue;
      if (voice.start.time < time) voice.release(time, fade);
      else waiting.splice(i, 1);
    }
    for (const voice of this.#voices.values())
      if (chosen(voice)) voice.release(Math.max(time, this.#now), fade);
  }

  /** With every voice in use, the one that will be missed least fades out to make room. */
  #begin(voice: Voice): void {
    const voices = this.#voices;
    const { choke, note, time } = voice.start;
    if (choke > 0) {
      for (const other of voices.values()) {
        if (other.start.choke === choke && other.group === voice.group && other.start.note !== note)
          other.release(time, QUICK_FADE);
      }
    }
    if (voices.size >= MAX_WITH_FADING) return;
    const held = voices.size < MAX_VOICES ? [] : this.sounding.filter((other) => !other.stolen);
    if (held.length >= MAX_VOICES) {
      const quietest = held.reduce((least, other) => (other.loudness < least.loudness ? other : least));
      quietest.stolen = true;
      quietest.release(time, QUICK_FADE);
    }
    voice.group.update(this.#now);
    voices.set(voice.begin(), voice);
  }

  #sendLevels(): void {
    for (const voice of this.#voices.values()) voice.meter();
    const levels = new Map<number, number>();
    for (const [id, group] of this.#groups) {
      if (group.energy > 0) levels.set(id, Math.sqrt(group.energy / this.#meteredFrames));
      group.energy = 0;
    }
    this.#meteredFrames = 0;
    this.#reply({ type: 'levels', levels });
  }
}
