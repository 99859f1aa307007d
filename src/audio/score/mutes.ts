/** Which layers are muted or solo. A name is `section/layer`, or a layer's own name for every section that has one. */
export class Mutes {
  readonly #names = { mute: new Set<string>(), solo: new Set<string>() };

  set(kind: 'mute' | 'solo', name: string, on: boolean): void {
    if (on) this.#names[kind].add(name);
    else this.#names[kind].delete(name);
  }

  isMuted(section: string | null, layer: string): boolean {
    const { mute, solo } = this.#names;
    const isIn = (names: Set<string>): boolean => names.has(layer) || names.has(`${section}/${layer}`);
    return isIn(mute) || (solo.size > 0 && !isIn(solo));
  }
}
