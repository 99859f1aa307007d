import { expectName, expectNumber, expectOptions, expectThat, messageOf, mismatch } from '../errors.js';
import { type MisuseWatch, SUSPECT_SHARE } from './misuse.js';
import type { KernelRunner } from './runner.js';

/** How `bus.bind` scales its readings to 0..1. */
export interface BindOptions {
  /** The reading that means no tension. Default 0. It may be the larger of the two, as for health. */
  min?: number;
  /** The reading that means full tension. Default 1. */
  max?: number;
}

export interface Binding extends Required<BindOptions> {
  readonly name: string;
  readonly read: () => number;
  /** Sent on every update. Its amount is the last good reading, scaled. */
  readonly command: { readonly type: 'source'; readonly name: string; amount: number; readonly decayRate: 0 };
  bound: boolean;
}

export function createBinding(name: string, read: () => number, options: BindOptions = {}): Binding {
  expectName(name, 'bind: name');
  expectOptions(options, 'bind', ['min', 'max']);
  const { min = 0, max = 1 } = options;
  expectThat(typeof read === 'function', 'bind: read', 'a function, such as () => game.threat', read);
  const span = expectNumber(max, 'bind: max') - expectNumber(min, 'bind: min');
  expectThat(span && Number.isFinite(span), 'bind: max', 'a number other than min', max);
  return { name, read, min, max, command: { type: 'source', name, amount: 0, decayRate: 0 }, bound: true };
}

export function unbind(bindings: Map<string, Binding>, name: string): void {
  const binding = bindings.get(name);
  if (binding) binding.bound = false;
  bindings.delete(name);
}

/** Gives the kernel each binding's reading, and returns what went wrong, for reporting once the frame stands. */
export function pollBindings(
  bindings: Map<string, Binding>,
  kernel: KernelRunner,
  misuse: MisuseWatch,
): [string, Error][] | undefined {
  let problems: [string, Error][] | undefined;
  for (const binding of bindings.values()) {
    const { name, read, min, max, command } = binding;
    try {
      const reading = read();
      if (!Number.isFinite(reading)) throw new TypeError(mismatch('read', 'a finite number', reading));
      command.amount = (reading - min) / (max - min);
      if (max === 1 && command.amount > SUSPECT_SHARE) misuse.suspectBinding(name);
    } catch (cause) {
      const where = `bind(${JSON.stringify(name)})`;
      (problems ??= []).push([
        where,
        new Error(`${where} keeps its last good value: ${messageOf(cause)}`, { cause }),
      ]);
    }
    // A getter may have unbound itself.
    if (binding.bound) kernel.apply(command);
  }
  return problems;
}
