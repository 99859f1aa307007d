import { useEffect, useState } from 'preact/hooks';

/** The latest result of some slow work. The one before stays on show until the next is ready. */
export function useAsync<Value>(
  work: () => Promise<Value>,
  inputs: readonly unknown[],
): Value | Error | undefined {
  const [result, setResult] = useState<Value | Error>();
  useEffect(() => {
    let wanted = true;
    const show = (next: Value | Error): void => {
      if (wanted) setResult(() => next);
    };
    work().then(show, show);
    return () => void (wanted = false);
  }, inputs);
  return result;
}
