import type { Seconds } from '../../../core/math.js';

/** A curve is drawn as this many straight lines. */
const LINES = 12;

/** Has `param` follow `valueAt` between two times. */
export function draw(
  param: AudioParam,
  valueAt: (time: Seconds) => number,
  from: Seconds,
  to: Seconds,
): void {
  param.setValueAtTime(valueAt(from), from);
  for (let i = 1; i <= LINES && to > from; i++) {
    const time = from + ((to - from) * i) / LINES;
    param.linearRampToValueAtTime(valueAt(time), time);
  }
}

/** Stops `param` at `time`, where it has reached `value`. Firefox has no `cancelAndHoldAtTime`. */
export function hold(param: AudioParam, value: number, time: Seconds): void {
  param.cancelScheduledValues(time).linearRampToValueAtTime(value, time);
}

/** A running signal of 0, to be automated. */
export function createSignal(context: BaseAudioContext, time: Seconds): ConstantSourceNode {
  const signal = context.createConstantSource();
  signal.offset.value = 0;
  signal.start(time);
  return signal;
}
