// Everything that is checked about the package as its users get it.
import { execSync } from 'node:child_process';
import { root } from '../entries.mjs';

const STEPS = [
  'npm run build',
  'npm run build:demo -- --logLevel warn',
  'node scripts/schemas.mjs --check',
  'node scripts/godot.mjs --check',
  'node scripts/check/size.mjs',
  'node scripts/check/api.mjs',
  'node scripts/check/release.mjs',
  'node scripts/check/types.mjs',
  'node scripts/check/docs.mjs',
  'node scripts/check/bundlers.mjs',
  'node scripts/check/install.mjs',
];

for (const step of STEPS) {
  console.log(`\n> ${step}`);
  try {
    execSync(step, { cwd: root, stdio: 'inherit' });
  } catch {
    process.exitCode = 1;
  }
}
