import { MAX_BYTES, MAX_EVENTS, MAX_NUMBERS } from './schema.js';

/** JSON writes no number in more characters than this. */
const LONGEST_NUMBER = 24;

/** Counts a growing recording as the reader will, so that the recorder can stop while it still opens. */
export class RecordingSize {
  #numbers = 0;
  #items = 0;
  #bytes = 0;

  get full(): boolean {
    return this.#numbers > MAX_NUMBERS || this.#items > MAX_EVENTS || this.#bytes > MAX_BYTES;
  }

  addNumber(number: number): void {
    const digits = Number.isInteger(number) ? Math.ceil(Math.log10(Math.abs(number) + 2)) : LONGEST_NUMBER;
    this.#numbers++;
    // With its comma and any minus sign.
    this.#bytes += digits + (number < 0 ? 2 : 1);
  }

  /** An event, an empty track, or the head of the file. */
  addItem(item: object): void {
    const text = JSON.stringify(item);
    this.#items++;
    // In UTF-8, a code unit beyond ASCII takes at most three bytes.
    this.#bytes += text.length + 2 * text.replace(/[ -~]+/g, '').length + 1;
  }
}
