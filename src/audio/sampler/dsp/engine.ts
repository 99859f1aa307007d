import type { Seconds } from '../../../core/math.js';
import type { Command, Renderer, Reply, VoiceStart } from '../commands.js';
import { type Sample, SAMPLER_OUTPUTS } from '../types.js';
import { Bus } from './bus.js';
import { GroupState } from './group-state.js';
import { LowPass, OPEN_HZ } from './low-pass.js';
import { Ramp } from './ramp.js';
import { Voice } from './voice.js';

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
  readonly #buses: Bus[];
  readonly #samples = new Map<number, Sample>();
  readonly #groups = new Map<number, GroupState>();
  readonly #lowPass: LowPass;
  readonly #cutoff = new Ramp(OPEN_HZ);
  /** Yet to begin, the latest first. */
  #waiting: Voice[] = [];
  readonly #voices: Voice[] = [];
  #scratch = new Float32Array();
  #now: Seconds = 0;
  #meterUntil: Seconds = 0;
  #meteredFrames = 0;

  constructor(sampleRate: number, reply: (reply: Reply) => void) {
    this.#sampleRate = sampleRate;
    this.#reply = reply;
    this.#buses = SAMPLER_OUTPUTS.map(() => new Bus(sampleRate));
    this.#lowPass = new LowPass(sampleRate);
  }

  /** How many voices are sounding. */
  get voices(): number {
    return this.#voices.length;
  }

  send(commands: Command[]): void {
    for (const command of commands) this.#apply(command);
    this.#waiting.sort((a, b) => b.start.time - a.start.time);
  }

  /** Adds the block that begins at `frame` to `outputs`, which are silent. */
  render(outputs: Float32Array[][], frame: number): void {
    const size = outputs[0]![0]!.length;
    const buses = this.#buses;
    const voices = this.#voices;
    const waiting = this.#waiting;
    const time = (this.#now = (frame + size) / this.#sampleRate);
    const metering = time < this.#meterUntil;
    if (this.#scratch.length !== size) this.#scratch = new Float32Array(size);
    for (let i = 0; i < buses.length; i++) buses[i]!.begin(outputs[i]!);

    const sounding = voices.length;
    while (waiting.length > 0 && this.#frameOf(waiting[waiting.length - 1]!) < frame + size)
      this.#begin(waiting.pop()!);
    let kept = 0;
    for (let i = 0; i < voices.length; i++) {
      const voice = voices[i]!;
      const from = i < sounding ? 0 : Math.max(0, this.#frameOf(voice) - frame);
      if (voice.render(buses[voice.group.output]!, this.#scratch, from, time, metering))
        voices[kept++] = voice;
    }
    if (kept < voices.length) voices.length = kept;

    for (let i = 0; i < buses.length; i++) buses[i]!.finish();
    this.#lowPass.apply(buses[0]!.left, buses[0]!.right, this.#cutoff.at(time));
    if (metering && (this.#meteredFrames += size) >= METER_WINDOW * this.#sampleRate) this.#sendLevels();
  }

  #frameOf(voice: Voice): number {
    return Math.round(voice.start.time * this.#sampleRate);
  }

  #apply(command: Command): void {
    const groups = this.#groups;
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
        // A late move begins now, and does not jump to where it would have got to.
        const time = Math.max(command.time, this.#now);
        const group = groups.get(command.group);
        // A group with no voices is never read, and would pile its moves up.
        group?.update(this.#now);
        return group?.set(command.param, command.value, time, command.seconds);
      }
      case 'stop': {
        const stopped = groups.get(command.group);
        if (!stopped) return;
        this.#release((voice) => voice.group.isWithin(stopped), command.time, command.fade);
        if (command.remove) for (const [id, group] of groups) if (group.isWithin(stopped)) groups.delete(id);
        return;
      }
      case 'cutoff':
        return this.#cutoff.set(command.hz, Math.max(command.time, this.#now), CUTOFF_GLIDE);
      case 'meter':
        this.#meterUntil = this.#now + METER_TIMEOUT;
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
    const sound = Number.isFinite(start.time + start.rate + start.gain + start.pan + start.reverb);
    if (!sample?.length || !group || !sound || start.rate <= 0) return;
    start.time = Math.max(start.time, this.#now);
    this.#waiting.push(new Voice(start, sample, group, this.#sampleRate));
  }

  #release(chosen: (voice: Voice) => boolean, time: Seconds, fade: Seconds | undefined): void {
    this.#waiting = this.#waiting.filter((voice) => voice.start.time < time || !chosen(voice));
    for (const voice of this.#waiting) if (chosen(voice)) voice.release(time, fade);
    for (const voice of this.#voices) if (chosen(voice)) voice.release(time, fade);
  }

  /** With every voice in use, the one that will be missed least fades out to make room. */
  #begin(voice: Voice): void {
    const voices = this.#voices;
    const { choke, note, time } = voice.start;
    if (choke > 0) {
      for (const other of voices) {
        if (other.start.choke === choke && other.group === voice.group && other.start.note !== note)
          other.release(time, QUICK_FADE);
      }
    }
    if (voices.length >= MAX_VOICES) {
      const held = voices.filter((other) => !other.stolen);
      if (held.length >= MAX_VOICES) {
        const quietest = held.reduce((least, other) => (other.loudness < least.loudness ? other : least));
        // Fading voices cost as much as any, so a flood of notes must not pile them up.
        if (voices.length >= 2 * MAX_VOICES) return;
        quietest.stolen = true;
        quietest.release(time, QUICK_FADE);
      }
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
