import { createWorkletNode, type WorkletHost } from '../worklet/load.js';
import source from './limiter.worklet.js?worklet';

/** Nodes to connect in order. */
export type Limiter = AudioNode[];

const THRESHOLD_DB = -5;
const RATIO = 20;
/** The clipper is a straight line up to the knee, and bends toward the ceiling from there. */
const KNEE = 0.7;
const CEILING = 0.85;

/** A compressor holds sustained sound down cleanly, and a soft clipper takes the transients that get past it. */
function createFallback(context: BaseAudioContext): Limiter {
  const compressor = context.createDynamicsCompressor();
  compressor.threshold.value = THRESHOLD_DB;
  compressor.ratio.value = RATIO;
  compressor.knee.value = 0;
  compressor.attack.value = 0.001;
  compressor.release.value = 0.4;
  // Undoes the make-up gain that the specification prescribes, and fits +-2 into the clipper's +-1.
  const trim = context.createGain();
  trim.gain.value = 10 ** ((0.6 * THRESHOLD_DB * (1 - 1 / RATIO)) / 20) / 2;
  const clipper = context.createWaveShaper();
  clipper.curve = Float32Array.from({ length: 513 }, (_, i) => {
    const x = i / 128 - 2;
    const over = (Math.abs(x) - KNEE) / (CEILING - KNEE);
    return over > 0 ? Math.sign(x) * (KNEE + (CEILING - KNEE) * Math.tanh(over)) : x;
  });
  return [compressor, trim, clipper];
}

/** A true-peak limiter, or built-in nodes on a page that has no AudioWorklet or whose policy refuses ours. */
export async function createLimiter(host: WorkletHost, replace?: () => void): Promise<Limiter> {
  const options: AudioWorkletNodeOptions = {
    channelCount: 2,
    channelCountMode: 'explicit',
    outputChannelCount: [2],
  };
  const node = await createWorkletNode(host, 'tension-engine-limiter', source, options, replace);
  if (node) return [node];
  // Disposed before it was ready: new nodes would only make the browser warn.
  return host.context.state === 'closed' ? [] : createFallback(host.context);
}

export function disposeLimiter(limiter: Limiter): void {
  for (const node of limiter) {
    node.disconnect();
    // A processor runs, and keeps its node alive, until it is told to end.
    (node as Partial<AudioWorkletNode>).port?.postMessage(0);
  }
}
