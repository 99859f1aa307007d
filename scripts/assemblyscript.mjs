import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { root } from './entries.mjs';

const SUFFIX = '?assemblyscript';
const CACHE = `${root}node_modules/.cache/assemblyscript`;
// The stub runtime only hands memory out. Nothing is collected, and nothing may throw.
const FLAGS = '-O3 --converge --noAssert --enable simd --runtime stub --use abort= --disableWarning'.split(
  ' ',
);

async function compile(entry) {
  const { default: compiler } = await import('assemblyscript/asc');
  let binary;
  let report = '';
  const { error } = await compiler.main(
    [relative(root, entry), '--baseDir', root, '--outFile', 'out.wasm', ...FLAGS],
    {
      writeFile: (_name, contents) => void (binary = contents),
      stderr: { write: (text) => (report += text) },
    },
  );
  if (error) throw new Error(`${error.message}\n${report}`);
  return binary;
}

/**
 * A Vite plugin. `import base64 from './folder/index.ts?assemblyscript'` gives that folder, compiled to WebAssembly.
 * The compiler takes seconds, so it runs only when the folder's contents are new to the cache.
 */
export function assemblyScript() {
  return {
    name: 'assemblyscript',
    enforce: 'pre',
    async resolveId(id, importer) {
      if (!id.endsWith(SUFFIX)) return null;
      const file = await this.resolve(id.slice(0, -SUFFIX.length), importer);
      return file && file.id + SUFFIX;
    },
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const entry = id.slice(0, -SUFFIX.length);
      const { version } = createRequire(import.meta.url)('assemblyscript/package.json');
      const hash = createHash('sha256').update(version + FLAGS.join());
      for (const name of readdirSync(dirname(entry)).sort()) {
        const file = join(dirname(entry), name);
        this.addWatchFile(file);
        hash.update(name).update(readFileSync(file));
      }
      const cached = join(CACHE, `${hash.digest('hex')}.wasm`);
      if (!existsSync(cached)) {
        mkdirSync(CACHE, { recursive: true });
        // Builds that run side by side must not read half a file.
        await writeFileAtomic(cached, Buffer.from(await compile(entry)));
      }
      return `export default '${readFileSync(cached, 'base64')}';`;
    },
  };
}
