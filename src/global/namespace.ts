import { type PagePeer, pagePeer } from './peers.js';

const PEERS_OF_ENTRY = {
  audio: ['tone'],
  visual: ['gsap'],
  pixi: ['gsap', 'pixi.js', 'pixi-filters'],
  phaser: ['gsap'],
} satisfies Record<string, PagePeer[]>;

type Entry = keyof typeof PEERS_OF_ENTRY;

/**
 * The `TensionEngine` global: the main entry, with the others as properties. Each is loaded on first use, so a
 * page needs only the peers of those that it touches, and its script tags may stand in any order.
 */
export function createNamespace(core: object, loaders: Record<Entry, () => object>): object {
  const namespace = { ...core };
  for (const entry of Object.keys(PEERS_OF_ENTRY) as Entry[]) {
    Object.defineProperty(namespace, entry, {
      get(): object {
        for (const peer of PEERS_OF_ENTRY[entry]) pagePeer(peer, `TensionEngine.${entry}`);
        return loaders[entry]();
      },
    });
  }
  return namespace;
}
