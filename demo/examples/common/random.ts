/** Numbers from 0 to 1 that repeat on every visit, so the scenery always looks the same. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
