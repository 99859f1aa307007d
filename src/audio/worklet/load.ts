export type CreateWorkletNode = (name: string, options: AudioWorkletNodeOptions) => AudioWorkletNode;

/** Where a worklet runs. */
export interface WorkletHost {
  readonly context: BaseAudioContext;
  /** Needed on a context that Tone has wrapped, which the native constructor refuses. */
  readonly createNode?: CreateWorkletNode | undefined;
}

const modules = /* @__PURE__ */ new WeakMap<BaseAudioContext, Map<string, Promise<void>>>();

async function addModule(context: BaseAudioContext, source: string): Promise<void> {
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  try {
    await context.audioWorklet.addModule(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * Makes a node of the processor that `source` registers as `name`. Gives `undefined` on a page that has no
 * AudioWorklet (plain http) or whose Content-Security-Policy refuses ours, and on a context that has closed.
 */
export async function createWorkletNode(
  { context, createNode }: WorkletHost,
  name: string,
  source: string,
  options: AudioWorkletNodeOptions,
): Promise<AudioWorkletNode | undefined> {
  const added = modules.get(context) ?? new Map<string, Promise<void>>();
  if (!added.has(name)) modules.set(context, added.set(name, addModule(context, source)));
  try {
    await added.get(name);
    if (context.state === 'closed') return undefined;
    return createNode?.(name, options) ?? new AudioWorkletNode(context, name, options);
  } catch {
    return undefined;
  }
}
