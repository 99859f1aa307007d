// The last release, taken from git history, for the checks of compatibility.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { root } from './entries.mjs';

export const RELEASE = '363e905';

const git = (...args) => execFileSync('git', args, { cwd: root, maxBuffer: 1e8 });

/** A file as it was in the release. */
export const releasedFile = (path) => git('show', `${RELEASE}:${path}`);

/** The release's files under a path. */
export const releasedPaths = (path) =>
  git('ls-tree', '-r', '--name-only', RELEASE, path).toString().trim().split('\n');

/** A folder that holds the release's `src`. It is inside the checkout, so that its imports resolve. */
function releaseFolder() {
  const folder = `${root}.scratch/${RELEASE}/`;
  if (existsSync(`${folder}complete`)) return folder;
  for (const path of [...releasedPaths('src'), 'tsconfig.json']) {
    mkdirSync(dirname(folder + path), { recursive: true });
    writeFileSync(folder + path, releasedFile(path));
  }
  writeFileSync(`${folder}complete`, '');
  return folder;
}

/** The release's main entry, built as the package is. */
export async function importReleasedCore() {
  const folder = releaseFolder();
  await build({
    root: folder,
    configFile: false,
    logLevel: 'warn',
    build: {
      target: 'es2022',
      minify: false,
      lib: { entry: `${folder}src/core/index.ts`, formats: ['es'] },
      rolldownOptions: {
        external: /^[\w@][^:]*$/,
        output: {
          preserveModules: true,
          preserveModulesRoot: `${folder}src/core`,
          entryFileNames: '[name].js',
        },
      },
    },
  });
  return import(pathToFileURL(`${folder}dist/index.js`).href);
}
