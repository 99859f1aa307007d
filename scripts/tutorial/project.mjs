import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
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

/** A page's code blocks, each with the number of the step that it is in. */
function readBlocks(name) {
  const page = readFileSync(`${root}docs/${name}.md`, 'utf8').replaceAll('\r\n', '\n');
  return [...page.matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    step: page.slice(0, index).match(/^## \d/gm)?.length,
  }));
}

/** The project of docs/tutorial.md, in a temporary folder. */
export class TutorialProject {
  #scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'tutorial-')));
  #folder = join(this.#scratch, 'lantern');
  #blocks = readBlocks('tutorial');
  #servers = [];

  run(command) {
    execSync(command, { cwd: this.#folder, stdio: ['ignore', 'ignore', 'inherit'] });
  }

  /** Runs the page's commands up to the build, with the versions that this repository is tested on. */
  install() {
    const tarball = this.#pack();
    const exact = (word) => {
      if (word.endsWith('.tgz')) return `"${join(this.#scratch, word.split('/').at(-1))}"`;
      if (!(word in manifest.devDependencies)) return word;
      return `${word}@${JSON.parse(readFileSync(`${root}node_modules/${word}/package.json`, 'utf8')).version}`;
    };
    const lines = this.#commands;
    if (!lines.some((line) => line.endsWith(tarball)))
      throw new Error(`The page does not install ${tarball}.`);
    mkdirSync(this.#folder);
    for (const line of lines.filter((text) => text.startsWith('npm ')))
      this.run(
        `${line.split(' ').map(exact).join(' ')} --loglevel error --no-audit --no-fund --prefer-offline`,
      );
    const [, from, to] = lines.find((line) => line.startsWith('cp ')).split(' ');
    cpSync(join(this.#folder, from), join(this.#folder, to));
  }

  build() {
    this.run(`${this.#commands.at(-1)} --logLevel error`);
  }

  read(name) {
    return readFileSync(join(this.#folder, name), 'utf8');
  }

  /** All of the production build's scripts, as one text. */
  builtScripts() {
    const names = readdirSync(join(this.#folder, 'dist/assets'));
    return names.map((name) => this.read(`dist/assets/${name}`)).join();
  }

  /** Adds the code of docs/shipping.md, for a portal whose script is `window.portal`. */
  addPortal() {
    const { code } = readBlocks('shipping').find(({ language }) => language === 'ts');
    writeFileSync(join(this.#folder, 'src/portal.ts'), code);
    appendFileSync(
      join(this.#folder, 'src/main.ts'),
      `import { connectPortal } from './portal';\nif (window.portal) window.ads = connectPortal(window.portal, bus, audio);\n`,
    );
  }

  get #commands() {
    return this.#blocks.flatMap(({ language, code }) => (language === 'sh' ? code.trim().split('\n') : []));
  }

  /** Writes the files as they stand after a step. Each block names its file in its first line, and adds to it. */
  write(lastStep = Infinity) {
    const files = new Map();
    for (const { language, code, step } of this.#blocks) {
      if (language === 'sh' || step > lastStep) continue;
      // JSON has no comments to name it in.
      const name = language === 'json' ? 'src/profile.json' : FILE_NAME.exec(code)?.[1];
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
      types: ['vite/client'],
    };
    const config = join(this.#folder, 'check.json');
    writeFileSync(config, JSON.stringify({ compilerOptions, include: ['src'] }));
    execSync(`npx tsc -p "${config}"`, { cwd: root, stdio: 'inherit' });
  }

  /** Starts `vite dev` or `vite preview`, and returns its address. */
  serve(...args) {
    return this.#start(['node_modules/vite/bin/vite.js', ...args, '--host', '127.0.0.1']);
  }

  /** Starts the page's `tune` command, and returns the workbench's address. */
  tune() {
    return this.#start(['node_modules/tension-engine/dist/cli/main.js', 'tune', 'src/profile.json']);
  }

  /** With no shell between, one kill ends it anywhere. */
  async #start(args) {
    const server = spawn(process.execPath, args, {
      cwd: this.#folder,
      env: { ...process.env, NO_COLOR: '1' },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.#servers.push({ server, ended: once(server, 'exit') });
    for await (const line of createInterface({ input: server.stdout })) {
      const [address] = /http:\/\/127\.0\.0\.1:\d+\/\S*/.exec(line) ?? [];
      if (!address) continue;
      // What it prints later must not fill the pipe.
      setImmediate(() => server.stdout.resume());
      return address;
    }
    throw new Error(`${args.join(' ')} ended without serving a page.`);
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
