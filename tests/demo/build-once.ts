import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { build, preview } from 'vite';
import { root } from '../../scripts/entries.mjs';

declare module 'vitest' {
  interface ProvidedContext {
    demoUrl: string;
  }
}

/**
 * Builds the demo, and serves it as plain files from a folder that it was not told about. That is where the worker's
 * and the example score's addresses could go wrong.
 */
export default async function setup(project: TestProject) {
  const outDir = await mkdtemp(join(tmpdir(), 'workbench-'));
  await build({ configFile: `${root}vite.config.ts`, logLevel: 'error', build: { outDir } });
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    base: '/some/folder/',
    appType: 'mpa',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  project.provide('demoUrl', server.resolvedUrls!.local[0]!);
  return async () => {
    await server.close();
    await rm(outDir, { recursive: true });
  };
}
