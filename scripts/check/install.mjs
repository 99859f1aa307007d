// Packs the last commit, lints the tarball, then installs and runs the package outside the checkout: from the
// tarball, and from a git URL. `npm start` is tried in the same clone.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../entries.mjs';
import { checkStart } from './start.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'tension-engine-'));
const run = (command, cwd) => execSync(command, { cwd, stdio: 'inherit' });

/** A game gets none of the command's libraries, and nothing whose version could be anything tomorrow. */
function expectLeanInstall(project) {
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  for (const name of ['ws', 'sirv', 'write-file-atomic'])
    assert.ok(!packages[`node_modules/${name}`], `A game's install holds ${name}.`);
  for (const [path, { dependencies = {} }] of Object.entries(packages))
    for (const [name, range] of Object.entries(dependencies))
      assert.doesNotMatch(range, /^(latest|\*|)$/, `${path} takes any version of ${name}.`);
  const notices = readFileSync(join(project, 'node_modules/tension-engine/dist/cli/LICENSES.md'), 'utf8');
  assert.match(notices, /## sirv[^]*## write-file-atomic[^]*## ws/);
}

function adopt(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  copyFileSync(`${root}scripts/check/consumer.mjs`, join(project, 'main.js'));
  run(`npm install --silent --no-audit --no-fund "${source}"`, project);
  copyFileSync(`${root}scripts/check/tune.mjs`, join(project, 'tune.js'));
  expectLeanInstall(project);
  run('node main.js && node tune.js', project);
  run('npx --no tension-engine plan --out plan.csv && npx --no tension-engine lint plan.csv', project);
  console.log(
    `Installed from ${name}, it runs in Node, in a worker and as a command, and serves the workbench.`,
  );
}

try {
  // In a fresh clone, where `npm pack` has to install and build by itself. Git is set as on Windows.
  run(`git clone --quiet --config core.autocrlf=true "${resolve(root)}" clone`, scratch);
  run('npm pack --silent --pack-destination ..', join(scratch, 'clone'));
  run('npm run --silent format:check', join(scratch, 'clone'));
  await checkStart(join(scratch, 'clone'));
  const tarball = join(
    scratch,
    readdirSync(scratch).find((file) => file.endsWith('.tgz')),
  );
  run(`npx publint run --strict "${tarball}"`, root);
  run(`npx attw --profile esm-only --format ascii --quiet "${tarball}"`, root);
  adopt('tarball', tarball);
  adopt('git', `git+${pathToFileURL(root).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
