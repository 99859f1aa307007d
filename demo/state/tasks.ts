import { type ReadonlySignal, signal } from '@preact/signals';
import { showProblem } from './messages.js';

/** Long work that goes on when the visitor moves to another view. */
export interface Task {
  /** What is being done, such as `Rendering the soundtrack`. */
  title: string;
  progress: ReadonlySignal<number>;
  cancel(): void;
}

export const tasks = signal<readonly Task[]>([]);

/** Runs the work, which the shell shows with its progress. The browser asks before the page is closed meanwhile. */
export async function startTask(
  title: string,
  work: (cancelled: AbortSignal, onProgress: (share: number) => void) => Promise<void>,
): Promise<void> {
  const aborter = new AbortController();
  const progress = signal(0);
  const askFirst = (event: Event): void => event.preventDefault();
  const end = (): void => {
    removeEventListener('beforeunload', askFirst);
    tasks.value = tasks.peek().filter((other) => other !== task);
  };
  const task: Task = { title, progress, cancel: () => (aborter.abort(), end()) };
  tasks.value = [...tasks.peek(), task];
  addEventListener('beforeunload', askFirst);
  try {
    await work(aborter.signal, (share) => (progress.value = share));
  } catch (error) {
    if (!aborter.signal.aborted) showProblem(`${title} failed`, error);
  } finally {
    end();
  }
}
