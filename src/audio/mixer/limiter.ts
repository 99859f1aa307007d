import { LIMITER_NAME, LIMITER_SOURCE } from './limiter-processor.js';

export type CreateWorkletNode = (name: string, options: AudioWorkletNodeOptions) => AudioWorkletNode;

/** Nodes to connect in order. */
export type Limiter = AudioNode[];

const THRESHOLD_DB = -5;
const RATIO = 20;
/** The clipper is a straight line up to the knee, and bends toward the ceiling from there. */
const KNEE = 0.7;
const CEILING = 0.85;

const modules = /* @__PURE__ */ new WeakMap<BaseAudioContext, Promise<void>>();

async function addModule(context: BaseAudioContext): Promise<void> {
  const url = URL.createObjectURL(new Blob([LIMITER_SOURCE], { type: 'text/javascript' }));
  try {
    await context.audioWorklet.addModule(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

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
export async function createLimiter(
  context: BaseAudioContext,
  createNode?: CreateWorkletNode,
): Promise<Limiter> {
  try {
    if (!modules.has(context)) modules.set(context, addModule(context));
    await modules.get(context);
    const options: AudioWorkletNodeOptions = {
      channelCount: 2,
      channelCountMode: 'explicit',
      outputChannelCount: [2],
    };
    return [createNode?.(LIMITER_NAME, options) ?? new AudioWorkletNode(context, LIMITER_NAME, options)];
  } catch {
    // Disposed before it was ready: new nodes would only make the browser warn.
    return context.state === 'closed' ? [] : createFallback(context);
  }
}

export function disposeLimiter(limiter: Limiter): void {
  for (const node of limiter) {
    node.disconnect();
    // A processor runs, and keeps its node alive, until it is told to end.
    (node as Partial<AudioWorkletNode>).port?.postMessage(0);
  }
}
