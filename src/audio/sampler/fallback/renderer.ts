import { glide } from '../../ramp.js';
import {
  type Command,
  CUTOFF_GLIDE,
  MAX_VOICES,
  OPEN_HZ,
  QUICK_FADE,
  type Renderer,
  type Reply,
  type VoiceStart,
} from '../commands.js';
import { channelsOf } from '../sample.js';
import type { Sample } from '../types.js';
import { NodeGroup } from './group.js';
import { createResponse } from './reverb.js';
import { type NodeSample, NodeVoice } from './voice.js';

/** Of the sample rate. A filter that is opened all the way to a half clicks as it closes again. */
const OPEN_SHARE = 0.45;

/** Plays the sampler's commands on ordinary nodes, for a page that refuses AudioWorklet or WebAssembly. It costs more. */
export class NodeRenderer implements Renderer {
  readonly #context: BaseAudioContext;
  readonly #outputs: AudioNode[];
  readonly #reply: (reply: Reply) => void;
  readonly #lowPass: BiquadFilterNode;
  readonly #reverbs: ConvolverNode[] = [];
  readonly #samples = new Map<number, NodeSample>();
  readonly #groups = new Map<number, NodeGroup>();
  readonly #voices = new Set<NodeVoice>();
  /** Forgotten, but for voices that are playing out. */
  readonly #removed = new Set<NodeGroup>();

  constructor(context: BaseAudioContext, [music, ...others]: AudioNode[], reply: (reply: Reply) => void) {
    this.#context = context;
    this.#reply = reply;
    this.#lowPass = context.createBiquadFilter();
    this.#lowPass.frequency.value = OPEN_SHARE * context.sampleRate;
    this.#lowPass.Q.value = -3;
    // Always stereo: a filter whose channels come and go with its input drops its state, with a click.
    this.#lowPass.channelCountMode = 'explicit';
    this.#lowPass.connect(music!);
    this.#outputs = [this.#lowPass, ...others];
  }

  send(commands: Command[]): void {
    for (const command of commands) this.#apply(command);
  }

  #apply(command: Command): void {
    const groups = this.#groups;
    const group = 'group' in command ? groups.get(command.group) : undefined;
    switch (command.type) {
      case 'start':
        return group && this.#start(command, group);
      case 'load':
        return this.#load(command.id, command.sample);
      case 'unload':
        return void this.#samples.delete(command.id);
      case 'group': {
        const { id, parent = 0, output } = command;
        const reverb = (this.#reverbs[output] ??= this.#createReverb(output));
        return void groups.set(id, new NodeGroup(groups.get(parent), this.#outputs[output]!, reverb));
      }
      case 'set': {
        const signals = group?.signals.size;
        group?.set(command.param, command.value, command.time, command.seconds);
        if (group?.signals.size !== signals) for (const voice of this.#voicesIn(group)) voice.followGroups();
        return;
      }
      case 'release':
        for (const voice of this.#voices)
          if (voice.start.note === command.note) voice.release(command.time, command.fade);
        return;
      case 'stop':
        for (const voice of this.#voicesIn(group)) voice.release(command.time, command.fade);
        for (const [id, other] of command.remove ? groups : [])
          if (other.lineage.includes(group!) && groups.delete(id)) this.#removed.add(other);
        return this.#tidy();
      case 'cutoff': {
        const { frequency } = this.#lowPass;
        const top = OPEN_SHARE * this.#context.sampleRate;
        const hz = command.hz < OPEN_HZ ? Math.min(command.hz, top) : top;
        if (command.time === 0) return void (frequency.value = hz);
        return glide(frequency.cancelScheduledValues(command.time), hz, command.time, 2 * CUTOFF_GLIDE);
      }
      case 'meter':
        return this.#reply({
          type: 'levels',
          levels: new Map([...groups].map(([id, it]) => [id, it.measure()])),
        });
      case 'sync':
        return this.#reply({ type: 'synced' });
      case 'dispose':
        for (const held of [...this.#voices, ...groups.values(), ...this.#removed]) held.dispose();
        for (const node of [this.#lowPass, ...this.#reverbs]) node?.disconnect();
        for (const held of [this.#samples, groups, this.#voices, this.#removed]) held.clear();
    }
  }

  #load(id: number, sample: Sample): void {
    if (sample.length === 0) return;
    const channels = channelsOf(sample);
    const buffer = this.#context.createBuffer(channels.length, sample.length, sample.sampleRate);
    channels.forEach((data, channel) => buffer.getChannelData(channel).set(data));
    this.#samples.set(id, { buffer, loopStart: sample.loopStart, loopEnd: sample.loopEnd });
  }

  #createReverb(output: number): ConvolverNode {
    const convolver = this.#context.createConvolver();
    convolver.normalize = false;
    convolver.buffer = this.#reverbs.find(Boolean)?.buffer ?? createResponse(this.#context);
    convolver.channelCount = 1;
    convolver.connect(this.#outputs[output]!);
    return convolver;
  }

  /** With every voice in use, the one that will be missed least fades out to make room. */
  #start(start: VoiceStart, group: NodeGroup): void {
    const sample = this.#samples.get(start.sample);
    if (!sample) return;
    const time = (start.time = Math.max(start.time, this.#context.currentTime));
    const sounding = [...this.#voices].filter((voice) => voice.start.time <= time && time < voice.stopsAt);
    for (const other of start.choke > 0 ? sounding : []) {
      if (other.start.choke === start.choke && other.group === group && other.start.note !== start.note)
        other.release(time, QUICK_FADE);
    }
    const held = sounding.filter(({ stolen }) => !stolen);
    if (held.length >= MAX_VOICES) {
      const quietest = held.reduce((a, b) => (b.loudnessAt(time) < a.loudnessAt(time) ? b : a));
      quietest.stolen = true;
      quietest.release(time, QUICK_FADE);
    }
    const voice: NodeVoice = new NodeVoice(start, sample, group, () => {
      voice.dispose();
      this.#voices.delete(voice);
      this.#tidy();
    });
    this.#voices.add(voice);
  }

  #voicesIn(group: NodeGroup | undefined): NodeVoice[] {
    return [...this.#voices].filter((voice) => voice.group.lineage.includes(group!));
  }

  #tidy(): void {
    for (const group of this.#removed)
      if (this.#voicesIn(group).length === 0 && this.#removed.delete(group)) group.dispose();
  }
}
