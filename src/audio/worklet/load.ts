export type CreateWorkletNode = (name: string, options: AudioWorkletNodeOptions) => AudioWorkletNode;

/** Where a worklet runs. */
export interface WorkletHost {
  readonly context: BaseAudioContext;
  /** Needed on a context that Tone has wrapped, which the native constructor refuses. */
  readonly createNode?: CreateWorkletNode | undefined;
  /** Hears of a processor that has thrown. */
  readonly report?: ((error: Error) => void) | undefined;
}

interface Processor {
  loaded?: Promise<void> | undefined;
  failures: number;
}

/** A processor that has thrown this often would only throw again. */
const MOST_FAILURES = 3;

const processors = /* @__PURE__ */ new WeakMap<BaseAudioContext, Map<string, Processor>>();

/** The browser's own context, from inside the wrapper that Tone puts around it. */
export function nativeContext<Context extends BaseAudioContext>(context: Context): Context {
  return (context as { _nativeAudioContext?: Context })._nativeAudioContext ?? context;
}

async function addModule(context: BaseAudioContext, source: string): Promise<void> {
  // A page with no origin, as on file://, may not load its own blobs. Elsewhere, policies are likelier to allow a blob.
  const url =
    origin === 'null'
      ? `data:text/javascript,${encodeURIComponent(source)}`
      : URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  try {
    // Tone's wrapper would turn any address into a blob.
    await nativeContext(context).audioWorklet.addModule(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

function processorOf(context: BaseAudioContext, name: string): Processor {
  const named = processors.get(context) ?? new Map<string, Processor>();
  if (!named.has(name)) processors.set(context, named.set(name, { failures: 0 }));
  return named.get(name)!;
}

/**
 * Makes a node of the processor that `source` registers as `name`. Gives `undefined` on a page that has no
 * AudioWorklet (plain http) or whose Content-Security-Policy refuses ours, on a context that has closed, and for a
 * processor that keeps throwing.
 *
 * A node whose processor throws is silent for good. It is then reported and disconnected, and `replace` is called.
 */
export async function createWorkletNode(
  { context, createNode, report }: WorkletHost,
  name: string,
  source: string,
  options: AudioWorkletNodeOptions,
  replace?: () => void,
): Promise<AudioWorkletNode | undefined> {
  const processor = processorOf(context, name);
  try {
    await (processor.loaded ??= addModule(context, source));
  } catch {
    return (processor.loaded = undefined);
  }
  if (context.state === 'closed' || processor.failures >= MOST_FAILURES) return undefined;
  const node = createNode?.(name, options) ?? new AudioWorkletNode(context, name, options);
  // Chromium does not call a listener that is added with addEventListener.
  node.onprocessorerror = ({ message }) => {
    node.onprocessorerror = null;
    node.disconnect();
    processor.failures++;
    report?.(new Error(`The audio worklet ${name} failed, and is being replaced. ${message ?? ''}`.trim()));
    replace?.();
  };
  return node;
}
