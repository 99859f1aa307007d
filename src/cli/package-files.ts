import { fileURLToPath } from 'node:url';

/** A path inside the package. This file is two folders deep, both in the source and in the built command. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(path, new URL(/* @vite-ignore */ '../../', import.meta.url)));
}
