#!/usr/bin/env node
import { fstatSync, writeFileSync } from 'node:fs';
import { withPathInErrors, reasonOf } from './files.js';
import { run } from './run.js';

const STDOUT = 1;
let hasFailed = false;

function fail(): void {
  hasFailed = true;
  process.exitCode = 2;
}

process.stdout.on('error', (error) => {
  if (!hasFailed) process.stderr.write(`tension-engine: standard output: ${reasonOf(error)}\n`);
  fail();
});
process.stderr.on('error', fail);

const code = await run(process.argv.slice(2), {
  // To a file, Node's stream takes a short write on a full disk for a whole one.
  out: (text) =>
    withPathInErrors('standard output', () =>
      fstatSync(STDOUT).isFile() ? writeFileSync(STDOUT, text) : process.stdout.write(text),
    ),
  err: (text) => process.stderr.write(text),
  interactive: process.stderr.isTTY,
});
if (!hasFailed) process.exitCode = code;
