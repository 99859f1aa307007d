import { clamp, type Seconds } from '../../../core/math.js';
import { createGain } from '../../mixer/nodes.js';
import { SHORTEST_FADE, type VoiceStart } from '../commands.js';
import type { GroupParam, Sample } from '../types.js';
import { draw, hold } from './automation.js';
import type { NodeGroup } from './group.js';
import { VoiceTone } from './tone.js';

export interface NodeSample extends Pick<Sample, 'loopStart' | 'loopEnd'> {
  readonly buffer: AudioBuffer;
}

/** An exponential fall covers 60 dB in this many time constants. */
const SIXTY_DB = 6.9;

/** As `Envelope` in the kernel, before the release. */
function envelopeAt({ attack, hold: held, decay, sustain, linear }: VoiceStart, age: Seconds): number {
  if (age < attack) return 1 - (1 - Math.max(0, age) / attack) ** (linear ? 1 : 3);
  const falling = age - attack - held;
  return falling > 0 ? Math.max(sustain, Math.exp((-SIXTY_DB * falling) / decay)) : 1;
}

/** One sample, playing: source -> tone -> envelope -> fader -> panner and reverb. */
export class NodeVoice {
  readonly start: VoiceStart;
  readonly group: NodeGroup;
  /** At the latest. */
  stopsAt: Seconds = Infinity;
  /** Set once it has been chosen to make room for another. */
  stolen = false;
  readonly #sample: NodeSample;
  readonly #tone: VoiceTone;
  readonly #envelope: GainNode;
  readonly #fader: GainNode;
  readonly #panner: StereoPannerNode;
  readonly #onEnded: () => void;
  readonly #followed = new Map<AudioNode, () => void>();
  /** The second, if there is one, plays what follows the loop. */
  readonly #sources: AudioBufferSourceNode[] = [];
  #end: Seconds = Infinity;
  #leavesLoopAt: Seconds = Infinity;

  constructor(start: VoiceStart, sample: NodeSample, group: NodeGroup, onEnded: () => void) {
    const { time, gain, attack, hold: held, decay, sustain } = start;
    const { buffer, loopStart, loopEnd = buffer.length } = sample;
    const { context } = group.dry[0]!;
    this.start = start;
    this.group = group;
    this.#sample = sample;
    this.#onEnded = onEnded;
    const panner = (this.#panner = context.createStereoPanner());
    // The panner leaves a mono note 3 dB down in the centre.
    const boost = buffer.numberOfChannels === 1 ? Math.SQRT2 : 1;
    panner.pan.value = clamp(start.pan, -1, 1);
    panner.connect(group.dry[0]!);
    this.#fader = createGain(context, gain * boost, panner);
    if (start.reverb > 0)
      this.#fader.connect(createGain(context, (start.reverb * Math.SQRT2) / boost ** 2, group.wet[0]));
    const envelope = (this.#envelope = createGain(context, attack > 0 ? 0 : 1, this.#fader));
    draw(envelope.gain, (at) => envelopeAt(start, at - time), time, time + attack);
    if (decay < Infinity && sustain < 1) {
      const floor = Math.max(sustain, 1e-5);
      envelope.gain.setValueAtTime(1, time + attack + held);
      envelope.gain.exponentialRampToValueAtTime(
        floor,
        time + attack + held - (Math.log(floor) * decay) / SIXTY_DB,
      );
      if (sustain === 0) this.stopsAt = time + attack + held + decay;
    }
    this.#tone = new VoiceTone(start, envelope);
    const source = this.#addSource(time, start.offset);
    source.loop = loopStart !== undefined;
    source.loopStart = (loopStart ?? 0) / buffer.sampleRate;
    source.loopEnd = loopEnd / buffer.sampleRate;
    // A bend may slow it down.
    if (!source.loop) this.stopsAt = Math.min(this.stopsAt, time + (4 * buffer.duration) / start.rate);
    this.#stopSources();
    this.followGroups();
    this.release(start.end, undefined);
  }

  /** Roughly how much it would be missed at a time. */
  loudnessAt(time: Seconds): number {
    const { start } = this;
    const { buffer, loopStart } = this.#sample;
    const left =
      loopStart === undefined ? clamp(1 - ((time - start.time) * start.rate) / buffer.duration) : 1;
    const released = time > this.#end ? Math.exp((SIXTY_DB * (this.#end - time)) / start.release) : 1;
    return start.gain * envelopeAt(start, Math.max(start.attack, time - start.time)) * released * left ** 2;
  }

  /** Connects the signals of its groups that are new to it. */
  followGroups(): void {
    for (const [param, signal] of this.group.lineage.flatMap(({ signals }) => [...signals])) {
      if (this.#followed.has(signal)) continue;
      // Both calls take a node or a param, but not a union of them.
      const input = this.#inputFor(param) as AudioNode;
      signal.connect(input);
      this.#followed.set(signal, () => signal.disconnect(input));
    }
  }

  release(wanted: Seconds, fade: Seconds | undefined): void {
    const { start } = this;
    const time = Math.max(wanted, this.#fader.context.currentTime);
    if (fade === undefined && time < this.#end) {
      this.#end = time;
      this.#tone.release(time);
      if (start.linear) hold(this.#envelope.gain, envelopeAt(start, time - start.time), time);
      this.#leaveLoop();
    }
    const seconds = Math.max(SHORTEST_FADE, fade ?? start.release);
    const stopsAt = time <= start.time ? start.time : time + seconds;
    if (seconds < Infinity && time < this.stopsAt && (stopsAt < this.stopsAt || time === this.#end))
      this.#fader.gain.cancelScheduledValues(time).setTargetAtTime(0, time, seconds / SIXTY_DB);
    this.stopsAt = Math.min(this.stopsAt, stopsAt);
    this.#stopSources();
  }

  dispose(): void {
    for (const source of this.#sources.splice(0)) {
      source.onended = null;
      source.stop();
    }
    for (const disconnect of this.#followed.values()) disconnect();
    this.#tone.dispose();
    this.#fader.disconnect();
    this.#panner.disconnect();
  }

  #inputFor(param: GroupParam): AudioNode | AudioParam {
    if (param === 'pan') return this.#panner.pan;
    if (param === 'bend') return this.#tone.pitchInput();
    return param === 'vibrato' ? this.#tone.vibratoInput() : this.#tone.cutoffInput();
  }

  #addSource(time: Seconds, offset: Seconds): AudioBufferSourceNode {
    const source = this.#fader.context.createBufferSource();
    source.buffer = this.#sample.buffer;
    source.playbackRate.value = this.start.rate;
    source.connect(this.#tone.input);
    source.start(time, offset);
    source.onended = () => source === this.#sources.at(-1) && this.#onEnded();
    this.#tone.drive(source.playbackRate);
    this.#sources.push(source);
    return source;
  }

  /** A node cannot be told when to leave its loop, so a second one takes over as it next comes round. */
  #leaveLoop(): void {
    const { buffer, loopStart = 0, loopEnd } = this.#sample;
    if (loopEnd === undefined) return;
    const { time, rate, offset } = this.start;
    const [start, end] = [loopStart / buffer.sampleRate, loopEnd / buffer.sampleRate];
    const rounds = Math.max(0, Math.ceil((offset + (this.#end - time) * rate - end) / (end - start)));
    this.#leavesLoopAt = time + (end - offset + rounds * (end - start)) / rate;
    for (const later of this.#sources.splice(1)) later.stop();
    this.#addSource(this.#leavesLoopAt, end);
  }

  #stopSources(): void {
    this.#sources.forEach((source, i) => {
      const time = Math.min(this.stopsAt, i === 0 ? this.#leavesLoopAt : Infinity);
      if (time < Infinity) source.stop(time);
    });
  }
}
