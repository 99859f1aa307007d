/** Each package that the global build leaves to the page: where its script puts it, and that script's name. */
const PAGE_PEERS = {
  tone: { path: ['Tone'], script: 'Tone.js' },
  gsap: { path: ['gsap'], script: 'gsap.min.js' },
  'pixi.js': { path: ['PIXI'], script: 'pixi.min.js' },
  'pixi-filters': { path: ['PIXI', 'filters'], script: 'pixi-filters.js' },
} as const;

export type PagePeer = keyof typeof PAGE_PEERS;

/** The package as the page's own script tag provided it. `user` is named in the error when there was none. */
export function pagePeer(name: PagePeer, user = 'TensionEngine'): unknown {
  const { path, script } = PAGE_PEERS[name];
  let found: unknown = globalThis;
  for (const key of path) found = (found as Record<string, unknown> | undefined)?.[key];
  if (!found) {
    throw new Error(`${user} needs ${name}: add a <script> tag for ${script} before the code that uses it.`);
  }
  return found;
}
