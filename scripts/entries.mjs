import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const manifest = JSON.parse(readFileSync(`${root}package.json`, 'utf8'));

/** Each public import specifier and its source file, read from the package's own `exports`. */
export const entries = Object.fromEntries(
  Object.entries(manifest.exports)
    .filter(([, target]) => target.types)
    .map(([path, target]) => [
      manifest.name + path.slice(1),
      root + target.default.replace('./dist', 'src').replace(/\.js$/, '.ts'),
    ]),
);

/** Lets the demo, tests and benchmarks import the package by name and get its source. */
export const alias = Object.entries(entries).map(([name, replacement]) => ({
  find: new RegExp(`^${name}$`),
  replacement,
}));
