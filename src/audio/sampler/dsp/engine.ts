import type { Seconds } from '../../../core/math.js';
import type { Command, Renderer, Reply, VoiceStart } from '../commands.js';
import { type Sample, SAMPLER_OUTPUTS } from '../types.js';
import { GroupState } from './group-state.js';
import { LowPass, OPEN_HZ } from './low-pass.js';
import { BLOCK } from './mix.js';
import { Output } from './output.js';
import { Ramp } from './ramp.js';
import { type Block, Voice } from './voice.js';

export const MAX_VOICES = 160;
/** How fast a stolen or choked voice goes. */
const QUICK_FADE: Seconds = 0.03;
const CUTOFF_GLIDE: Seconds = 0.06;
const METER_WINDOW: Seconds = 0.05;
/** The meters stop once nobody has read them for this long. */
const METER_TIMEOUT: Seconds = 1;

/** The sampler's sound, block by block. It uses nothing of the browser's. */
export class Engine implements Renderer {
  readonly #sampleRate: number;
  readonly #reply: (reply: Reply) => void;
  readonly #outputs: Output[];
  readonly #samples = new Map<number, Sample>();
  readonly #groups = new Map<number, GroupState>();
  readonly #lowPass: LowPass;
  readonly #cutoff = new Ramp(OPEN_HZ);
  /** The last one mixed, so its `time` is the earliest at which anything can still happen. */
  readonly #block: Block = { frame: 0, size: 0, time: 0, metering: false };
  /** Yet to begin, the latest first. */
  readonly #waiting: Voice[] = [];
  #sorted = true;
  #meterUntil: Seconds = 0;
  #meteredFrames = 0;

  constructor(sampleRate: number, reply: (reply: Reply) => void) {
    this.#sampleRate = sampleRate;
    this.#reply = reply;
    this.#outputs = SAMPLER_OUTPUTS.map(() => new Output(sampleRate));
    this.#lowPass = new LowPass(sampleRate);
  }

  get sounding(): Voice[] {
    return this.#outputs.flatMap(({ voices }) => voices);
  }

  get samples(): Iterable<Sample> {
    return this.#samples.values();
  }

  send(commands: Command[]): void {
    for (const command of commands) this.#apply(command);
  }

  /** Writes the sound that begins at `frame` into `buffers`, which come silent: two for each output. */
  render(buffers: Float32Array[][], frame: number): void {
    const block = this.#block;
    const waiting = this.#waiting;
    const { length } = buffers[0]![0]!;
    if (!this.#sorted) waiting.sort((a, b) => b.firstFrame - a.firstFrame);
    this.#sorted = true;
    for (let offset = 0; offset < length; offset += BLOCK) {
      const size = (block.size = Math.min(BLOCK, length - offset));
      const end = (block.frame = frame + offset) + size;
      block.time = end / this.#sampleRate;
      block.metering = block.time < this.#meterUntil;
      while (waiting.length > 0 && waiting[waiting.length - 1]!.firstFrame < end) this.#begin(waiting.pop()!);
      const hz = this.#cutoff.at(block.time);
      for (let index = 0; index < buffers.length; index++) {
        const left = buffers[index]![0]!;
        const right = buffers[index]![1]!;
        const sounds = this.#outputs[index]!.render(block, left, right, offset);
        if (sounds && index === 0) this.#lowPass.apply(left, right, offset, offset + size, hz);
      }
      if (block.metering && (this.#meteredFrames += size) >= METER_WINDOW * this.#sampleRate)
        this.#sendLevels();
    }
  }

  #apply(command: Command): void {
    const groups = this.#groups;
    const now = this.#block.time;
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
        if (!group || !Number.isFinite(command.value + command.time + command.seconds)) return;
        // A group with no voices is never read, and would pile its moves up.
        group.update(this.#block);
        // A late move begins now, and does not jump to where it would have got to.
        return group.set(command.param, command.value, Math.max(command.time, now), command.seconds);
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
    // One number that is not finite would stay in the reverb for good.
    const finite = Number.isFinite(
      start.time + start.rate + start.gain + start.pan + start.reverb + start.offset,
    );
    const defined = !Number.isNaN(start.cutoff + start.attack + start.sustain + start.release);
    if (!sample?.length || !group || !finite || !defined || start.rate <= 0) return;
    start.time = Math.max(start.time, this.#block.time);
    this.#waiting.push(new Voice(start, sample, group, this.#sampleRate));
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
    for (const { voices } of this.#outputs)
      for (const voice of voices) if (chosen(voice)) voice.release(time, fade);
  }

  /** With every voice in use, the one that will be missed least fades out to make room. */
  #begin(voice: Voice): void {
    const { voices } = this.#outputs[voice.group.output]!;
    const { choke, note, time } = voice.start;
    if (choke > 0) {
      for (const other of voices) {
        if (other.start.choke === choke && other.group === voice.group && other.start.note !== note)
          other.release(time, QUICK_FADE);
      }
    }
    const count = this.#outputs.reduce((sum, output) => sum + output.voices.length, 0);
    // Fading voices cost as much as any, so a flood of notes must not pile them up.
    if (count >= 2 * MAX_VOICES) return;
    const held = count < MAX_VOICES ? [] : this.sounding.filter((other) => !other.stolen);
    if (held.length >= MAX_VOICES) {
      const quietest = held.reduce((least, other) => (other.loudness < least.loudness ? other : least));
      quietest.stolen = true;
      quietest.release(time, QUICK_FADE);
    }
    voices.push(voice);
  }

  #sendLevels(): void {
    const levels = new Map<number, number>();
    for (const [id, group] of this.#groups) {
      if (group.energy > 0) levels.set(id, Math.sqrt(group.energy / this.#meteredFrames));
      group.energy = 0;
    }
    this.#meteredFrames = 0;
    this.#reply({ type: 'levels', levels });
  }
}
