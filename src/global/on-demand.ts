/** The script that is running. It can be asked only while it first runs, so this module runs with it. */
const own = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;

const scripts = new Map<string, Promise<unknown>>();

/**
 * Stands in for `import()` in the script-tag build: loads a script that lies beside this one, and gives what it exports.
 * Unlike a module, a plain script loads from a `file:` page, and from a host that sends no CORS header.
 */
export function loadScript(file: string): Promise<unknown> {
  const load = (resolve: (exported: unknown) => void, reject: (error: Error) => void): void => {
    const script: HTMLScriptElement & { exported?: unknown } = document.createElement('script');
    script.src = new URL(file, own?.src || document.baseURI).href;
    script.nonce = own?.nonce ?? '';
    script.onload = script.onerror = () => {
      script.remove();
      if (script.exported) return resolve(script.exported);
      scripts.delete(file);
      reject(new Error(`Could not load ${script.src}. Copy it there from the package's dist folder.`));
    };
    document.head.append(script);
  };
  if (!scripts.has(file)) scripts.set(file, new Promise(load));
  return scripts.get(file)!;
}
