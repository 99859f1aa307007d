/** What one kind of `StoredDocument` holds, and how it is stored. */
export interface DocumentOptions<Value> {
  /** Its name in storage. */
  key: string;
  /** Its name in a sentence, such as `profile`. */
  title: string;
  initial: Value;
  /** The project to open at first. Each has its own value and history. */
  project?: string;
  /** Checks stored JSON as warily as a file, and throws if it is bad. */
  read(stored: never): Value;
  /** The JSON to store. Default: the value itself. */
  write?(value: Value): unknown;
  /** A few words that tell one version from another in the history. */
  describe(value: Value): string;
  /** The file that a version is saved as from the history. Default: its stored JSON, named after the key. */
  toFile?(value: Value): { name: string; text: string };
  /** Turns what release 0.1 stored under the same key into today's JSON. Default: it is the same. */
  fromRelease?(stored: never): unknown;
}
