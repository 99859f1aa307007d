import type { Seconds } from '../../core/math.js';

const INTERVAL: Seconds = 0.025;
const HIDDEN_INTERVAL: Seconds = 0.05;

/**
 * Calls `tick` every 25 ms until the returned function is called. A hidden tab slows timers to one a second or less,
 * so there the ticks come from the end of a silent source. A worker would do as well, but a strict
 * Content-Security-Policy refuses one.
 */
export function startTicker(context: BaseAudioContext, tick: () => void): () => void {
  const stopped = new AbortController();
  let alarm: AudioBufferSourceNode | undefined;
  const setAlarm = (): void => {
    if (alarm || !document.hidden || stopped.signal.aborted) return;
    const source = (alarm = context.createBufferSource());
    source.buffer = context.createBuffer(1, HIDDEN_INTERVAL * context.sampleRate, context.sampleRate);
    source.connect(context.destination);
    source.onended = () => {
      source.disconnect();
      alarm = undefined;
      setAlarm();
      if (!stopped.signal.aborted) tick();
    };
    source.start();
  };
  const timer = setInterval(tick, INTERVAL * 1000);
  document.addEventListener('visibilitychange', setAlarm, stopped);
  setAlarm();
  return () => {
    clearInterval(timer);
    stopped.abort();
  };
}
