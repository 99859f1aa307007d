import { accessSync, constants, readFileSync, statSync, writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { messageOf } from '../core/errors.js';
import { MAX_BYTES } from '../core/recording/schema.js';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'this is a folder, not a file',
  ENOTDIR: 'part of the path is not a folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  EPIPE: 'the program that was reading it has closed the pipe',
};

/** What went wrong, with a system error in plain words. */
export function reasonOf(error: unknown): string {
  return (
    REASONS[(error as NodeJS.ErrnoException).code ?? ''] ??
    messageOf(error).replace('name its encoding, such as', 'name its encoding, as in --encoding')
  );
}

/** Runs `work`, and puts the file's name in front of whatever goes wrong. */
export function withPathInErrors<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${path}: ${reasonOf(cause)}`, { cause });
  }
}

export function readBytes(path: string): Buffer {
  const { size } = statSync(path);
  if (size > MAX_BYTES) throw new RangeError(`the file has ${size} bytes, and the limit is ${MAX_BYTES}`);
  return readFileSync(path);
}

export function readFile<Result>(path: string, parse: (bytes: Uint8Array) => Result): Result {
  return withPathInErrors(path, () => parse(readBytes(path)));
}

/** Leaves the old file or the whole new one, whatever happens. */
export function replaceFile(path: string, text: string): void {
  // A rename would go through a read-only file's protection.
  if (statSync(path, { throwIfNoEntry: false })) accessSync(path, constants.W_OK);
  // The library takes a short write on a full disk for a whole one, so Node fills its temporary file instead.
  const options = { fsync: true, tmpfileCreated: (temporary: string) => writeFileSync(temporary, text) };
  writeFileAtomic.sync(path, '', options);
}

/** A kind of file that a command writes, and so may write over. */
export interface OutputKind {
  /** What the old file must be, such as `a playtest report`. */
  name: string;
  /** Whether a file's contents are of this kind. It may throw instead of returning false. */
  matches(bytes: Buffer): boolean;
}

function holds(path: string, kind: OutputKind): boolean {
  try {
    return kind.matches(readBytes(path));
  } catch {
    return false;
  }
}

/** Writes a command's result. It never replaces an input, and replaces another kind of file only by force. */
export function writeOutput(
  path: string,
  text: string,
  { kind, force, inputs = [] }: { kind: OutputKind; force: boolean; inputs?: readonly string[] },
): void {
  withPathInErrors(path, () => {
    const target = statSync(path, { throwIfNoEntry: false, bigint: true });
    for (const input of inputs) {
      const { dev, ino } = statSync(input, { bigint: true });
      if (target?.dev === dev && target.ino === ino)
        throw new Error('--out names an input, which would be lost');
    }
    // A device or a pipe, such as /dev/stdout, has nothing to lose and cannot be renamed over.
    if (target && (!target.isFile() || /^\/dev\/(stdout|stderr|fd\/\d+)$/.test(path)))
      return writeFileSync(path, text, { flag: 'a' });
    if (target && target.size > 0 && !force && !holds(path, kind))
      throw new Error(
        `this file is not ${kind.name}, and would be lost. Give --out another name, or add --force.`,
      );
    replaceFile(path, text);
  });
}
