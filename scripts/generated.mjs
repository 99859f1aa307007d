import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';
import { root } from './entries.mjs';

export const loadSource = async (path) =>
  (await runnerImport(`${root}src/${path}`, { configFile: false })).module;

/** Writes each file's text. With --check, fails instead if any differs, and names the command that mends that. */
export function writeGenerated(files, command) {
  for (const [file, text] of Object.entries(files)) {
    if (!process.argv.includes('--check')) writeFileSync(root + file, text);
    else if (!existsSync(root + file) || readFileSync(root + file, 'utf8') !== text) {
      console.error(`${file} is out of date. Run: ${command}`);
      process.exitCode = 1;
    }
  }
}
