import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { messageOf } from '../core/errors.js';
import { MAX_BYTES } from '../core/recording/schema.js';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'this is a folder, not a file',
  ENOTDIR: 'part of the path is not a folder',
  EACCES: 'permission denied',
};

/** Runs `work`, and puts the file's name in front of whatever goes wrong. */
export function about<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${path}: ${REASONS[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause)}`, {
      cause,
    });
  }
}

export function readFile<Result>(path: string, parse: (bytes: Uint8Array) => Result): Result {
  return about(path, () => {
    const { size } = statSync(path);
    if (size > MAX_BYTES) throw new RangeError(`the file has ${size} bytes, and the limit is ${MAX_BYTES}`);
    return parse(readFileSync(path));
  });
}

/** Refuses to write over one of the command's own inputs, under any of its names. */
export function writeFile(path: string, text: string, inputs: readonly string[] = []): void {
  about(path, () => {
    const target = statSync(path, { throwIfNoEntry: false, bigint: true });
    for (const input of inputs) {
      const { dev, ino } = statSync(input, { bigint: true });
      if (target?.dev === dev && target.ino === ino)
        throw new Error('--out names an input, which would be lost');
    }
    writeFileSync(path, text);
  });
}
