/** Things that are costly to make, such as rendered instruments. Each lasts only as long as somebody holds its promise. */
export class WeakCache<Owner extends object, Value> {
  readonly #owners = new WeakMap<Owner, Map<string, WeakRef<Promise<Value>>>>();

  get(owner: Owner, key: string, make: () => Promise<Value>): Promise<Value> {
    const known = this.#owners.get(owner) ?? new Map<string, WeakRef<Promise<Value>>>();
    let value = known.get(key)?.deref();
    if (!value) {
      value = make();
      value.catch(() => known.delete(key));
      this.#owners.set(owner, known.set(key, new WeakRef(value)));
    }
    return value;
  }
}
