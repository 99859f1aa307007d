import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { manifest, root } from '../entries.mjs';

const FILE_NAME = /^(?:\/\/|<!--) ([\w/]+\.\w+)/;

/** The page's code blocks, each with the number of the step that it is in. */
function readBlocks() {
  const page = readFileSync(`${root}docs/tutorial.md`, 'utf8').replaceAll('\r\n', '\n');
  return [...page.matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    step: page.slice(0, index).match(/^## \d/gm).length,
  }));
}

/** The project of docs/tutorial.md, in a temporary folder. */
export class TutorialProject {
  #scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'tutorial-')));
  #folder = join(this.#scratch, 'lantern');
  #blocks = readBlocks();
  #servers = [];

  run(command) {
    execSync(command, { cwd: this.#folder, stdio: ['ignore', 'ignore', 'inherit'] });
  }

  /** Runs the page's npm commands, with the versions that this repository is tested on. */
  install() {
    const tarball = this.#pack();
    const exact = (word) => {
      if (word.endsWith('.tgz')) return `"${join(this.#scratch, word.split('/').at(-1))}"`;
      if (!(word in manifest.devDependencies)) return word;
      return `${word}@${JSON.parse(readFileSync(`${root}node_modules/${word}/package.json`, 'utf8')).version}`;
    };
    const lines = this.#blocks.flatMap(({ language, code }) => (language === 'sh' ? code.split('\n') : []));
    if (!lines.some((line) => line.endsWith(tarball)))
      throw new Error(`The page does not install ${tarball}.`);
    mkdirSync(this.#folder);
    for (const line of lines.filter((text) => text.startsWith('npm ')))
      this.run(
        `${line.split(' ').map(exact).join(' ')} --loglevel error --no-audit --no-fund --prefer-offline`,
      );
  }

  /** Writes the files as they stand after a step. Each block names its file in its first line, and adds to it. */
  write(lastStep = Infinity) {
    const files = new Map();
    for (const { language, code, step } of this.#blocks) {
      if (language === 'sh' || step > lastStep) continue;
      const [, name] = FILE_NAME.exec(code) ?? [];
      if (!name) throw new Error(`A block of step ${step} does not name its file.`);
      files.set(name, (files.get(name) ?? '') + code);
    }
    for (const [name, code] of files) {
      mkdirSync(dirname(join(this.#folder, name)), { recursive: true });
      writeFileSync(join(this.#folder, name), code);
    }
    // The one addition to the page's code, so that the checks can see where the gem is and what the bus says.
    const names = lastStep < 3 ? 'game, gem, hero' : 'game, gem, hero, bus, audio';
    appendFileSync(
      join(this.#folder, 'src/main.ts'),
      `import { gem } from './game';\nObject.assign(window, { ${names} });\n`,
    );
  }

  typeCheck() {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      module: 'preserve',
      target: 'esnext',
      skipLibCheck: true,
    };
    const config = join(this.#folder, 'check.json');
    writeFileSync(config, JSON.stringify({ compilerOptions, include: ['src'] }));
    execSync(`npx tsc -p "${config}"`, { cwd: root, stdio: 'inherit' });
  }

  /** Starts `vite dev` or `vite preview`, and returns its address. With no shell between, one kill ends it anywhere. */
  async serve(command) {
    const server = spawn(
      process.execPath,
      ['node_modules/vite/bin/vite.js', command, '--host', '127.0.0.1'],
      {
        cwd: this.#folder,
        env: { ...process.env, NO_COLOR: '1' },
        stdio: ['pipe', 'pipe', 'inherit'],
      },
    );
    this.#servers.push({ server, ended: once(server, 'exit') });
    for await (const line of createInterface({ input: server.stdout })) {
      const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line) ?? [];
      if (address) return address;
    }
    throw new Error(`vite ${command} ended without serving a page.`);
  }

  async remove() {
    for (const { server } of this.#servers) server.kill();
    await Promise.all(this.#servers.map(({ ended }) => ended));
    rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Packs what is built now. In a copy, since `npm pack` would run `prepare` and build it all again. */
  #pack() {
    const copy = join(this.#scratch, 'package');
    for (const folder of new Set(manifest.files.map((pattern) => pattern.split('/')[0])))
      cpSync(root + folder, join(copy, folder), { recursive: true });
    writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
    return execSync('npm pack --silent --pack-destination ..', { cwd: copy, encoding: 'utf8' }).trim();
  }
}
