interface Item {
  readonly made: Promise<object>;
  readonly users: Set<object>;
  readonly isKept: boolean;
  value?: { dispose?(): void };
  bytes: number;
}

/** What several sections or instruments have in common, made once and counted once. */
export class SharedValues {
  readonly #items = new Map<string, Item>();
  #bytes = 0;

  /** What is kept. */
  get bytes(): number {
    return this.#bytes;
  }

  bytesOf(user: object): number {
    return [...this.#items.values()].reduce(
      (sum, { users, bytes }) => sum + (users.has(user) ? bytes : 0),
      0,
    );
  }

  get<Value extends object>(
    user: object,
    key: string,
    make: () => Promise<Value>,
    bytesOf?: (value: Value) => number,
  ): Promise<Value> {
    let item = this.#items.get(key);
    if (!item) {
      const made = make().then((value) => {
        added.value = value;
        if (this.#items.get(key) === added) this.#bytes += added.bytes = bytesOf?.(value) ?? 0;
        else added.value.dispose?.();
        return value;
      });
      const added: Item = (item = { made, users: new Set(), isKept: !!bytesOf, bytes: 0 });
      this.#items.set(key, added);
      // A failure is not remembered, so that the next try begins afresh.
      made.catch(() => this.#items.get(key) === added && this.#items.delete(key));
    }
    item.users.add(user);
    return item.made as Promise<Value>;
  }

  /** Drops what no one else uses. */
  release(user: object): void {
    this.#drop(({ users }) => users.delete(user) && users.size === 0);
  }

  /** Drops what was only needed for loading. */
  tidy(): void {
    this.#drop(({ isKept }) => !isKept);
  }

  clear(): void {
    this.#drop(() => true);
  }

  #drop(isUnused: (item: Item) => boolean): void {
    for (const [key, item] of this.#items) {
      if (!isUnused(item)) continue;
      this.#items.delete(key);
      this.#bytes -= item.bytes;
      item.value?.dispose?.();
    }
  }
}
