import { clamp, type Seconds } from '../../core/math.js';
import type { Command, Renderer, Reply, VoiceStart } from './commands.js';
import { OPEN_HZ } from './dsp/low-pass.js';
import { Reverb, REVERB_TIME } from './dsp/reverb.js';
import { channelsOf } from './sample.js';
import type { GroupParam, Sample } from './types.js';

/** A group is a chain of nodes for its direct sound, and another for what it sends to the reverb. */
interface NodeGroup {
  parent: NodeGroup | undefined;
  dry: GainNode[];
  wet: GainNode[];
  pan: number;
  bend: Move & { from: number };
  analyser?: AnalyserNode;
}

interface NodeVoice {
  start: VoiceStart;
  group: NodeGroup;
  source: AudioBufferSourceNode;
  fader: GainNode;
  stopsAt: Seconds;
}

type Move = { value: number; time: Seconds; seconds: Seconds };

/** The place of each gain in a group's chains. Only the chain to the reverb has the last. */
const CHAIN_GAINS = ['gain', 'fade', 'reverb'];
const SIXTY_DB = 6.9;
const MAX_VOICES = 400;

function* chainOf(group: NodeGroup | undefined): Generator<NodeGroup> {
  for (; group; group = group.parent) yield group;
}

/** Unlike a ramp, this is safe to interrupt in every browser. */
function glide(param: AudioParam, { value, time, seconds }: Move): void {
  if (time === 0 && seconds === 0) param.value = value;
  else param.cancelScheduledValues(time).setTargetAtTime(value, time, Math.max(seconds / 3, 1e-4));
}

/**
 * Plays the sampler's commands on ordinary nodes, for a page with no AudioWorklet. It costs more, and leaves out
 * the zones' low-pass and the panning of notes that already sound.
 */
export class NodeRenderer implements Renderer {
  readonly #context: BaseAudioContext;
  readonly #outputs: AudioNode[];
  readonly #reply: (reply: Reply) => void;
  readonly #lowPass: BiquadFilterNode;
  readonly #reverbs: ConvolverNode[] = [];
  readonly #samples = new Map<number, { buffer: AudioBuffer; loopStart: number | undefined }>();
  readonly #groups = new Map<number, NodeGroup>();
  readonly #voices = new Set<NodeVoice>();

  constructor(context: BaseAudioContext, [music, ...others]: AudioNode[], reply: (reply: Reply) => void) {
    this.#context = context;
    this.#reply = reply;
    this.#lowPass = context.createBiquadFilter();
    this.#lowPass.frequency.value = context.sampleRate / 2;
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
      case 'group':
        return void groups.set(
          command.id,
          this.#createGroup(groups.get(command.parent ?? 0), command.output),
        );
      case 'set':
        return group && this.#set(group, command.param, command);
      case 'release':
        for (const voice of this.#voices)
          if (voice.start.note === command.note) this.#release(voice, command.time, command.fade);
        return;
      case 'stop':
        for (const voice of this.#voicesIn(group)) this.#release(voice, command.time, command.fade);
        for (const [id, other] of groups)
          if (command.remove && [...chainOf(other)].includes(group!)) groups.delete(id);
        return;
      case 'cutoff': {
        const top = this.#context.sampleRate / 2;
        const value = command.hz < OPEN_HZ ? Math.min(command.hz, top) : top;
        return glide(this.#lowPass.frequency, { value, time: command.time, seconds: 0.06 });
      }
      case 'meter':
        return this.#reply({ type: 'levels', levels: this.#measure() });
      case 'sync':
        return this.#reply({ type: 'synced' });
      case 'dispose':
        for (const { source } of this.#voices) source.stop();
        for (const node of [this.#lowPass, ...this.#reverbs]) node?.disconnect();
        for (const held of [this.#samples, groups, this.#voices]) held.clear();
    }
  }

  #load(id: number, sample: Sample): void {
    const channels = channelsOf(sample);
    const buffer = this.#context.createBuffer(channels.length, Math.max(1, sample.length), sample.sampleRate);
    channels.forEach((data, channel) => buffer.getChannelData(channel).set(data));
    this.#samples.set(id, { buffer, loopStart: sample.loopStart });
  }

  #gain(value: number, output: AudioNode): GainNode {
    const node = this.#context.createGain();
    node.gain.value = value;
    node.connect(output);
    return node;
  }

  #createGroup(parent: NodeGroup | undefined, output: number): NodeGroup {
    const chain = (length: number, last: AudioNode): GainNode[] => {
      const nodes: GainNode[] = [];
      while (nodes.length < length) nodes.unshift(this.#gain(1, nodes[0] ?? last));
      return nodes;
    };
    const dry = chain(2, parent?.dry[0] ?? this.#outputs[output]!);
    const wet = chain(3, parent?.wet[0] ?? (this.#reverbs[output] ??= this.#createReverb(output)));
    return { parent, dry, wet, pan: 0, bend: { from: 0, value: 0, time: 0, seconds: 0 } };
  }

  /** The worklet's own reverb, recorded once. A loop of delay nodes would hang Safari's private tabs. */
  #createReverb(output: number): ConvolverNode {
    const { sampleRate } = this.#context;
    const convolver = this.#context.createConvolver();
    let response = this.#reverbs.find(Boolean)?.buffer;
    if (!response) {
      const click = new Float64Array(Math.round(REVERB_TIME * sampleRate));
      const sides = [click.slice(), click.slice()] as const;
      click[0] = click[1] = 0.5;
      response = this.#context.createBuffer(2, click.length, sampleRate);
      new Reverb(sampleRate).add(click, ...sides, 0, click.length);
      for (const side of [0, 1] as const) response.getChannelData(side).set(sides[side]);
    }
    convolver.normalize = false;
    convolver.buffer = response;
    convolver.channelCount = 1;
    convolver.connect(this.#outputs[output]!);
    return convolver;
  }

  #set(group: NodeGroup, param: GroupParam, move: Move): void {
    if (param === 'pan') group.pan = move.value;
    else if (param === 'bend') {
      group.bend = { ...move, from: group.bend.value };
      for (const voice of this.#voicesIn(group)) this.#bend(voice, move);
    } else {
      const value = param === 'fade' ? Math.sin((move.value * Math.PI) / 2) : move.value;
      for (const chain of [group.dry, group.wet]) {
        const node = chain[CHAIN_GAINS.indexOf(param)];
        if (node) glide(node.gain, { ...move, value });
      }
    }
  }

  #bend({ start, group, source }: NodeVoice, move: Move): void {
    const semitones = [...chainOf(group)].reduce((sum, { bend }) => sum + bend.value, 0);
    glide(source.playbackRate, { ...move, value: start.rate * 2 ** (semitones / 12) });
  }

  #start(start: VoiceStart, group: NodeGroup): void {
    const { time, gain, attack, hold, decay, sustain, choke } = start;
    const { buffer, loopStart } = this.#samples.get(start.sample)!;
    if (!Number.isFinite(time + start.rate + gain + start.pan + start.reverb)) return;
    // An offline render sends its notes long before they end, so the set alone does not say how many sound.
    if (this.#voices.size > MAX_VOICES) {
      for (const voice of this.#voices) if (voice.stopsAt < time - 1) this.#voices.delete(voice);
      if (this.#voices.size > MAX_VOICES) return;
    }
    for (const other of choke > 0 ? this.#voicesIn(group) : [])
      if (other.start.choke === choke && other.start.time < time) this.#release(other, time, 0.03);

    const source = this.#context.createBufferSource();
    const panner = this.#context.createStereoPanner();
    const fader = this.#gain(1, panner);
    // The panner leaves a mono note 3 dB down in the centre.
    const level = buffer.numberOfChannels === 1 ? gain * Math.SQRT2 : gain;
    const envelope = this.#gain(attack > 0 ? 0 : level, fader);
    panner.pan.value = clamp(
      [...chainOf(group)].reduce((sum, { pan }) => sum + pan, start.pan),
      -1,
      1,
    );
    panner.connect(group.dry[0]!);
    if (start.reverb > 0) fader.connect(this.#gain((start.reverb * gain) / (level || 1), group.wet[0]!));
    if (attack > 0) envelope.gain.setTargetAtTime(level, time, attack / 4);
    if (decay < Infinity)
      envelope.gain.setTargetAtTime(level * sustain, time + attack + hold, decay / SIXTY_DB);
    source.buffer = buffer;
    source.loop = loopStart !== undefined;
    source.loopStart = (loopStart ?? 0) / buffer.sampleRate;
    source.loopEnd = buffer.duration;
    const bends = [...chainOf(group)].map(({ bend }) => bend);
    const moving = bends.find((bend) => bend.time + bend.seconds > time);
    const bent = bends.reduce((sum, bend) => sum + (bend === moving ? bend.from : bend.value), 0);
    source.playbackRate.value = start.rate * 2 ** (bent / 12);
    source.connect(envelope);
    source.start(time, start.offset);
    const stopsAt = source.loop ? Infinity : time + (2 * buffer.duration) / start.rate;
    const voice = { start, group, source, fader, stopsAt };
    if (moving) this.#bend(voice, moving);
    this.#voices.add(voice);
    source.onended = () => {
      this.#voices.delete(voice);
      fader.disconnect();
      panner.disconnect();
    };
    this.#release(voice, start.end, undefined);
  }

  #release(voice: NodeVoice, time: Seconds, fade = voice.start.release): void {
    const stopsAt = time <= voice.start.time ? voice.start.time : time + fade;
    if (stopsAt >= voice.stopsAt) return;
    if (fade < Infinity) glide(voice.fader.gain, { value: 0, time, seconds: (3 * fade) / SIXTY_DB });
    voice.source.stop((voice.stopsAt = stopsAt));
  }

  #voicesIn(group: NodeGroup | undefined): NodeVoice[] {
    return [...this.#voices].filter((voice) => [...chainOf(voice.group)].includes(group!));
  }

  #measure(): Map<number, number> {
    const data = new Float32Array(2048);
    const levels = new Map<number, number>();
    for (const [id, group] of this.#groups) {
      if (!group.analyser) group.dry.at(-1)!.connect((group.analyser = this.#context.createAnalyser()));
      group.analyser.getFloatTimeDomainData(data);
      levels.set(id, Math.sqrt(data.reduce((sum, value) => sum + value * value, 0) / data.length));
    }
    return levels;
  }
}
