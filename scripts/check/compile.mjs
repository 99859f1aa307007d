import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { root } from '../entries.mjs';

const compilerOptions = {
  strict: true,
  noEmit: true,
  module: 'preserve',
  target: 'esnext',
  skipLibCheck: true,
  types: ['node', 'vite/client'],
};

/** Type-checks files as one program of a user's, against the built package. Returns whether they compile. */
export function compiles(files) {
  mkdirSync(`${root}.scratch`, { recursive: true });
  writeFileSync(`${root}.scratch/tsconfig.user.json`, JSON.stringify({ compilerOptions, files }));
  return (
    spawnSync('npx tsc -p .scratch/tsconfig.user.json', { cwd: root, shell: true, stdio: 'inherit' })
      .status === 0
  );
}
