// Runs scripts in a throwaway Godot project, for the add-on's tests and its benchmark.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findOnPath } from './browser.mjs';
import { root } from './entries.mjs';

function need(program, advice) {
  if (!program) throw new Error(advice);
  return program;
}

export const findGodot = () => process.env.GODOT_BIN ?? findOnPath(['godot', 'godot4']);

const godot = () =>
  need(
    findGodot(),
    'No Godot on PATH or in GODOT_BIN. Install Godot 4.6 from https://godotengine.org/download, or on Debian unstable: apt-get install godot',
  );

/** Pictures need a display. Where there is none, Xvfb stands in. */
function withDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return [];
  return [
    need(findOnPath(['xvfb-run']), 'No display and no xvfb-run. On Debian: apt-get install xvfb xauth'),
    '-a',
  ];
}

/** A copy of the example project, with the tests' scripts and these files in it. */
export class Project {
  folder = mkdtempSync(join(tmpdir(), 'godot-'));

  constructor(files = {}, { without = '' } = {}) {
    cpSync(`${root}godot`, this.folder, {
      recursive: true,
      filter: (path) => !['.godot', 'tension_bank', without].includes(basename(path)),
    });
    cpSync(`${root}tests/godot/scripts`, this.path('tests'), { recursive: true });
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** Resolves to the errors that Godot printed. An error in a script rejects. */
  async godot(args, prefix = []) {
    const [program, ...rest] = [...prefix, godot(), '--path', this.folder, ...args];
    const { stdout, stderr } = await promisify(execFile)(program, rest, { timeout: 900_000, maxBuffer: 1e8 });
    if (/SCRIPT ERROR|SHADER ERROR/.test(stderr)) throw new Error(stdout.slice(-500) + stderr.slice(0, 3000));
    return [...stderr.matchAll(/^ERROR: (.*)/gm)].map(([, message]) => message);
  }

  /** What opening it in the editor does: imports the sound files, and lists the classes. */
  import() {
    return this.godot(['--headless', '--import']);
  }

  /**
   * Runs one of the tests' scripts on an input. With a `screen` it draws at a fixed rate, and with the screen's `movie`
   * it writes the frames to that file and the mix beside it.
   */
  async run(script, input, screen) {
    this.write('input.json', JSON.stringify(input));
    const args = ['--script', `tests/${script}.gd`];
    if (!screen) args.push('--headless');
    else {
      const { width, height, fps, movie } = screen;
      const sound = movie ? ['--write-movie', this.path(movie)] : ['--audio-driver', 'Dummy'];
      args.push(...sound, '--fixed-fps', `${fps}`, '--disable-vsync');
      const size = `window/size/viewport_width=${width}\nwindow/size/viewport_height=${height}`;
      this.write('override.cfg', `[display]\n${size}\n[editor]\nmovie_writer/mix_rate=44100\n`);
    }
    const errors = await this.godot(args, screen ? withDisplay() : []);
    return { errors, output: JSON.parse(readFileSync(this.path('output.json'), 'utf8')) };
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }
}
