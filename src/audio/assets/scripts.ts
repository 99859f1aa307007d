import { messageOf } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { serverError } from './failures.js';

/** A script tells nothing of its progress, so it gets longer than a download does. */
const TIMEOUT: Seconds = 30;

/** By the address that failed, so that a module runs only once. */
const reloaded = /* @__PURE__ */ new Map<string, Promise<unknown>>();
let reloads = 0;

/** Some browsers remember a failed import for the life of the page. Its error has the address, and a query makes that new. */
function reload(error: unknown): Promise<unknown> {
  const address = /dynamically imported module: (https?:\S+)$/.exec(messageOf(error))?.[1];
  if (!address) throw error;
  if (!reloaded.has(address)) {
    const url = new URL(address);
    url.searchParams.set('try', String(++reloads));
    const loading: Promise<unknown> = import(/* @vite-ignore */ /* webpackIgnore: true */ url.href);
    reloaded.set(address, loading);
    loading.catch(() => reloaded.delete(address));
  }
  return reloaded.get(address)!;
}

/** Loads code on demand, as in `importScript(() => import('./large.js'))`. After a failure, the next call asks again. */
export function importScript<Module>(load: () => Promise<Module>): Promise<Module> {
  return new Promise((resolve, reject) => {
    const fail = (cause: unknown): void =>
      reject(serverError('outage', `Could not load a script: ${messageOf(cause)}`, cause));
    const timer = setTimeout(() => fail(new Error(`timed out after ${TIMEOUT} s`)), TIMEOUT * 1000);
    load()
      .catch((error: unknown) => reload(error) as Promise<Module>)
      .then(resolve, fail)
      .finally(() => clearTimeout(timer));
  });
}
