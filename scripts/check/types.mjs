// Compiles each program in types/ on its own, since what one declares would hold for all of them.
import { readdirSync } from 'node:fs';
import { root } from '../entries.mjs';
import { compiles } from './compile.mjs';

const folder = `${root}scripts/check/types/`;
const failed = readdirSync(folder).filter((file) => !compiles([folder + file]));
if (failed.length > 0) process.exitCode = 1;
else console.log('Typos in declared names fail to compile, and programs that declare nothing compile.');
