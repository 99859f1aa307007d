/** Which layers are muted or solo. A name is `section/layer`, or a layer's own name for every section that has one. */
export class Mutes {
  readonly #names: { mute: Set<string>; solo: Set<string> };

  constructor(muted: Set<string> = new Set()) {
    this.#names = { mute: muted, solo: new Set() };
  }

  /** A solo stays behind, since it would silence all of a score that lacks its layer. */
  forNextScore(): Mutes {
    return new Mutes(this.#names.mute);
  }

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
