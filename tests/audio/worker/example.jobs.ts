import { moving } from '../../../src/audio/worker/job.js';

let remembered = 0;

export const where = () => (typeof document === 'undefined' ? 'worker' : 'page');
export const remember = async (amount: number) => (remembered += amount);
export function refuse(): never {
  throw new RangeError('too long');
}
export function* double({ data }: { data: Float32Array }) {
  for (let i = 0; i < data.length; i++) {
    data[i]! *= 2;
    yield i / data.length;
  }
  return moving({ data }, [data]);
}
export function* forever() {
  for (;;) yield 0.5;
}
