import { clamp } from '../../../core/math.js';
import type { Beats } from '../../transport/types.js';
import { AT_REST, type ControlPoint, type Controls, mapControls, type Note } from '../sequence.js';
import type { Keyboard } from './keyboard.js';
import type { SystemMessage } from './system-exclusive.js';

/** The controllers that are followed, by General MIDI's numbers. */
export const CONTROLLER = {
  bank: 0,
  modulation: 1,
  breath: 2,
  data: 6,
  volume: 7,
  pan: 10,
  expression: 11,
  bankFine: 32,
  dataFine: 38,
  sustain: 64,
  portamento: 65,
  sostenuto: 66,
  soft: 67,
  firstOfTone: 71,
  lastOfTone: 78,
  portamentoFrom: 84,
  chorus: 93,
  increment: 96,
  decrement: 97,
  makersParameterFine: 98,
  makersParameter: 99,
  parameterFine: 100,
  parameter: 101,
  allSoundOff: 120,
  resetAll: 121,
  allNotesOff: 123,
  mono: 126,
  poly: 127,
} as const;

/** The registered parameters. Each value has 14 bits. */
const PARAMETER = { bendRange: 0, fineTuning: 1, coarseTuning: 2, vibratoRange: 5 } as const;
const NO_PARAMETER = 127;

const DRUM_CHANNEL = 9;
/** General MIDI 2 and XG choose between drums and melody by the bank. */
const BANK = { gm2Drums: 120, gm2Melody: 121, firstXgKit: 126 } as const;
const DEFAULT_VOLUME = 100;
/** What the soft pedal leaves of a note's velocity. */
const SOFT = 0.8;

/** All that a reset puts back. */
function initialState(channel: number, isXg: boolean): ChannelState {
  const controllers = new Uint8Array(128);
  controllers[CONTROLLER.volume] = DEFAULT_VOLUME;
  controllers[CONTROLLER.pan] = 64;
  controllers[CONTROLLER.expression] = 127;
  controllers[CONTROLLER.parameter] = controllers[CONTROLLER.parameterFine] = NO_PARAMETER;
  if (isXg && channel === DRUM_CHANNEL) controllers[CONTROLLER.bank] = 127;
  return {
    controllers,
    parameters: [2 << 7, 64 << 7, 64 << 7, 0, 0, 64],
    isXg,
    isDrums: channel === DRUM_CHANNEL,
    isMono: false,
    editsMakersParameter: false,
    program: undefined,
    bank: 0,
    wheel: 0,
    masterVolume: 127,
    masterTuning: 0,
    masterShift: 0,
    partShift: 0,
  };
}

interface ChannelState {
  readonly controllers: Uint8Array;
  readonly parameters: number[];
  readonly isXg: boolean;
  isDrums: boolean;
  isMono: boolean;
  editsMakersParameter: boolean;
  program: number | undefined;
  bank: number;
  /** -1..1. */
  wheel: number;
  masterVolume: number;
  masterTuning: number;
  masterShift: number;
  partShift: number;
}

/** One channel of a synthesizer. It is sent the file's messages in order, and writes down what it would play. */
export class Channel {
  readonly melody: Note[] = [];
  readonly drums: Note[] = [];
  readonly controls: Controls<ControlPoint[]> = mapControls(() => []);
  /** Its fine tuning at its first note, in semitones. */
  tuning = 0;
  readonly #number: number;
  readonly #keyboard: Keyboard;
  readonly #ignored: Set<string>;
  #state: ChannelState;

  /** `ignored` gathers what would be heard, and is not played. */
  constructor(number: number, keyboard: Keyboard, ignored: Set<string>) {
    this.#number = number;
    this.#keyboard = keyboard;
    this.#ignored = ignored;
    this.#state = initialState(number, false);
  }

  noteOn(key: number, velocity: number, beat: Beats): void {
    const state = this.#state;
    if (state.program === undefined) this.setProgram(0);
    if (state.isMono) this.#keyboard.silence(beat);
    if (this.melody.length === 0) this.tuning = this.#fineTuning;
    const shift = state.masterShift + state.partShift + (state.parameters[PARAMETER.coarseTuning]! >> 7) - 64;
    const note = {
      beat,
      length: 0,
      held: 0,
      pitch: state.isDrums ? key : clamp(key + shift, 0, 127),
      velocity: (velocity / 127) * (state.controllers[CONTROLLER.soft]! >= 64 ? SOFT : 1),
      program: state.program!,
      bank: state.bank,
    };
    (state.isDrums ? this.drums : this.melody).push(note);
    this.#keyboard.press(key, note);
  }

  /** A bank takes effect with the next program. */
  setProgram(program: number): void {
    const state = this.#state;
    const bank = state.controllers[CONTROLLER.bank]!;
    if (bank === BANK.gm2Drums || bank === BANK.gm2Melody) state.isDrums = bank === BANK.gm2Drums;
    else if (state.isXg && bank >= BANK.firstXgKit) state.isDrums = true;
    else if (state.isXg && this.#number === DRUM_CHANNEL) state.isDrums = false;
    const isInFineBank = bank === BANK.gm2Melody || (state.isXg && bank === 0);
    state.bank = state.isDrums ? 0 : isInFineBank ? state.controllers[CONTROLLER.bankFine]! : bank;
    state.program = program;
  }

  setWheel(wheel: number, beat: Beats): void {
    this.#state.wheel = wheel;
    this.#writeControls(beat);
  }

  setController(controller: number, value: number, beat: Beats): void {
    const state = this.#state;
    const before = state.controllers[controller]!;
    state.controllers[controller] = value;
    if (controller === CONTROLLER.sustain) this.#keyboard.setSustain(value >= 64, beat);
    else if (controller === CONTROLLER.sostenuto) this.#keyboard.setSostenuto(value >= 64, beat);
    else if (controller === CONTROLLER.allSoundOff) this.#keyboard.silence(beat);
    else if (controller === CONTROLLER.resetAll) this.#resetControllers(beat);
    else if (controller >= CONTROLLER.allNotesOff) this.#setMode(controller, beat);
    else if (isOfParameter(controller)) this.#editParameter(controller, value);
    else {
      const what = unplayed(controller, value, before);
      if (what) this.#ignored.add(what);
    }
    this.#writeControls(beat);
  }

  system(message: SystemMessage, beat: Beats): void {
    if (message.type === 'reset') {
      this.#keyboard.silence(beat);
      this.#resetControllers(beat);
      this.#state = initialState(this.#number, message.isXg);
    } else if (message.type === 'drumPart') this.#state.isDrums = message.isDrums;
    else if (message.type === 'ignored') this.#ignored.add(message.what);
    else this.#state[message.type] = message.value;
    this.#writeControls(beat);
  }

  get #fineTuning(): number {
    const { masterTuning, parameters, isDrums } = this.#state;
    return isDrums ? 0 : masterTuning + parameters[PARAMETER.fineTuning]! / 8192 - 1;
  }

  /** Every change of mode also ends the notes. */
  #setMode(controller: number, beat: Beats): void {
    this.#keyboard.releaseAll(beat);
    if (controller >= CONTROLLER.mono) this.#state.isMono = controller === CONTROLLER.mono;
  }

  /** General MIDI leaves the volume, the pan, the program and the parameters' values as they are. */
  #resetControllers(beat: Beats): void {
    const { controllers } = this.#state;
    controllers[CONTROLLER.modulation] = controllers[CONTROLLER.soft] = this.#state.wheel = 0;
    controllers[CONTROLLER.expression] = 127;
    controllers[CONTROLLER.parameter] = controllers[CONTROLLER.parameterFine] = NO_PARAMETER;
    this.#state.editsMakersParameter = false;
    this.#keyboard.setSostenuto(false, beat);
    this.#keyboard.setSustain(false, beat);
  }

  #editParameter(controller: number, value: number): void {
    const state = this.#state;
    const { controllers, parameters } = state;
    if (controller >= CONTROLLER.makersParameterFine) {
      state.editsMakersParameter = controller <= CONTROLLER.makersParameter;
    } else if (state.editsMakersParameter) {
      if (controller === CONTROLLER.data && value !== 64) this.#ignored.add("edits to an instrument's tone");
    } else if (controllers[CONTROLLER.parameter] === 0) {
      const index = controllers[CONTROLLER.parameterFine]!;
      const old = parameters[index];
      if (old === undefined) return;
      const step =
        (index === PARAMETER.coarseTuning ? 128 : 1) * (controller === CONTROLLER.increment ? 1 : -1);
      if (controller === CONTROLLER.data) parameters[index] = value << 7;
      else if (controller === CONTROLLER.dataFine) parameters[index] = (old & ~127) | value;
      else parameters[index] = clamp(old + step, 0, 16383);
    }
  }

  #writeControls(beat: Beats): void {
    const { controllers, parameters, wheel, masterVolume } = this.#state;
    const range = parameters[PARAMETER.bendRange]!;
    const volume =
      (controllers[CONTROLLER.volume]! / DEFAULT_VOLUME) * (controllers[CONTROLLER.expression]! / 127);
    // General MIDI squares each of the three.
    this.#write('volume', (volume * (masterVolume / 127)) ** 2, beat);
    this.#write('pan', clamp((controllers[CONTROLLER.pan]! - 64) / 63, -1, 1), beat);
    // The range is in semitones and cents.
    this.#write('bend', wheel * ((range >> 7) + (range & 127) / 100) + this.#fineTuning, beat);
    const depth = Math.min(parameters[PARAMETER.vibratoRange]! / 128, 6);
    this.#write('vibrato', (controllers[CONTROLLER.modulation]! / 127) * depth, beat);
  }

  #write(control: keyof Controls<number>, value: number, beat: Beats): void {
    const points = this.controls[control];
    if (points.at(-1)?.beat === beat) points.pop();
    if (value !== (points.at(-1)?.value ?? AT_REST[control])) points.push({ beat, value });
  }
}

/** True of the controllers that select a parameter or set its value. */
export function isOfParameter(controller: number): boolean {
  const { data, dataFine, increment, parameter } = CONTROLLER;
  return (
    controller === data || controller === dataFine || (controller >= increment && controller <= parameter)
  );
}

/** What a controller does that would be heard, and is not played. Sequencers send many at values that do nothing. */
function unplayed(controller: number, value: number, before: number): string | undefined {
  const { portamento, portamentoFrom, firstOfTone, lastOfTone, breath, chorus } = CONTROLLER;
  if ((controller === portamento && value >= 64) || (controller === portamentoFrom && value > 0))
    return 'portamento';
  if (controller >= firstOfTone && controller <= lastOfTone && Math.abs(value - 64) > 8)
    return "edits to an instrument's tone";
  if (controller === breath && before > 0 && value !== before) return 'breath control';
  return controller === chorus && value >= 64 ? 'chorus' : undefined;
}
