const SOURCES = ['createOscillator', 'createBufferSource', 'createConstantSource'] as const;

/**
 * Holds back every source's `start` and `stop` on an offline context until it begins to render.
 *
 * A private tab in Safari multiplies an offline render by noise. Each time a node is created, that noise grows by 1%
 * for every oscillator and filter behind a source that has been started. Tone starts a source inside each of its
 * signals, so an ordinary patch would come out as mostly noise.
 */
export function deferStarts(context: OfflineAudioContext): void {
  let held: (() => void)[] | undefined = [];
  for (const method of SOURCES) {
    const create: () => AudioScheduledSourceNode = context[method].bind(context);
    const createHeld = (): AudioScheduledSourceNode => {
      const source = create();
      for (const call of ['start', 'stop'] as const) {
        const now = source[call].bind(source);
        source[call] = (...times) => (held ? held.push(() => now(...times)) : now(...times));
      }
      return source;
    };
    Object.assign(context, { [method]: createHeld });
  }
  const render = context.startRendering.bind(context);
  context.startRendering = () => {
    const calls = held ?? [];
    held = undefined;
    for (const call of calls) call();
    return render();
  };
}
