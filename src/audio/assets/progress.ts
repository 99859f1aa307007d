import { expectThat, messageOf } from '../../core/errors.js';

/** Progress never goes back. A callback that throws is reported once, and does not stop the load. */
export function guardProgress(
  onProgress: ((progress: number) => void) | undefined,
  call: string,
  report: (error: Error) => void,
): (share: number) => void {
  expectThat(
    !onProgress || typeof onProgress === 'function',
    `${call}: onProgress`,
    'a function',
    onProgress,
  );
  let most = 0;
  let hasThrown = false;
  return (share) => {
    try {
      onProgress?.((most = Math.max(most, share)));
    } catch (cause) {
      if (!hasThrown) report(new Error(`${call}: onProgress threw: ${messageOf(cause)}`, { cause }));
      hasThrown = true;
    }
  };
}
