const host = globalThis as unknown as { gc(): void; performance: { memory: { usedJSHeapSize: number } } };

/** Heap growth for each call of `step`, once the code is hot. The median of the runs in which no collection fell. */
export function bytesPerCall(step: () => void, calls = 200): number {
  for (let i = 0; i < 20_000; i++) step();
  const runs = Array.from({ length: 7 }, () => {
    host.gc();
    const before = host.performance.memory.usedJSHeapSize;
    for (let i = 0; i < calls; i++) step();
    return (host.performance.memory.usedJSHeapSize - before) / calls;
  })
    .filter((grown) => grown >= 0)
    .sort((a, b) => a - b);
  return runs[runs.length >> 1] ?? Number.NaN;
}
