import { expectThat, messageOf } from '../core/errors.js';
import {
  LINT_RULES,
  type LintRule,
  type PacingFile,
  parsePacingFile,
  parseProfile,
  type PlanOptions,
  type Profile,
  RUN_CURVES,
  type Seed,
} from '../core/index.js';
import { MAX_FILE_SIZE, readContents } from '../core/pacing/files/contents.js';
import { toText } from '../core/text.js';
import type { Flag, Invocation } from './command.js';
import { readFile } from './files.js';

type Flags = Invocation['flags'];

export const PLAN_FLAGS: Record<string, Flag> = {
  rooms: { value: 'N', help: 'How many rooms. Default 26.' },
  bosses: { value: 'N,N', help: 'The boss rooms, counted from 0, or "none". Default: midway and last.' },
  curve: {
    value: 'NAME',
    help: 'linear, ascending, mountain, step, wave or spike. Default: the base tension.',
  },
  seed: { value: 'SEED', help: 'Any number or text. Default 1.' },
};

export const LINT_FLAGS: Record<string, Flag> = {
  ignore: { value: 'RULE,RULE', help: 'Lint rules to leave out.' },
  profile: { value: 'FILE', help: 'A profile to use in place of the default or the recorded one.' },
  encoding: {
    value: 'NAME',
    help: 'Of the files, such as windows-1251. Default: UTF-8.',
  },
};

export const FORCE_FLAG: Flag = { help: 'Let --out replace a file that may hold work of yours.' };

/** A number only if it prints as it was typed, so that `007` is the same seed in every command. */
export function toSeed(text: string | undefined): Seed | undefined {
  return /^(0|[1-9]\d{0,14})$/.test(text ?? '') ? Number(text) : text;
}

/** Reads a plan, a beat sheet or a recording, and puts the file's name in front of any error of `use` too. */
export function readPacingFile<Result>(
  path: string,
  { encoding }: Flags,
  use: (file: PacingFile) => Result,
): Result {
  return readFile(path, (bytes) => use(parsePacingFile(bytes, { encoding })));
}

export function toNumber(text: string, flag: string): number {
  expectThat(/^-?(\d+\.?\d*|\.\d+)$/.test(text.trim()), `--${flag}`, 'a number', text);
  return Number(text);
}

export function toChoice<Name extends string>(text: string, flag: string, names: readonly Name[]): Name {
  const name = text.trim().toLowerCase() as Name;
  expectThat(names.includes(name), `--${flag}`, `one of ${names.join(', ')}`, text);
  return name;
}

export function planOptions({ rooms = '26', bosses, curve }: Flags): PlanOptions {
  return {
    rooms: toNumber(rooms, 'rooms'),
    bosses:
      bosses?.toLowerCase() === 'none' ? [] : bosses?.split(',').map((room) => toNumber(room, 'bosses')),
    curve: curve === undefined ? undefined : toChoice(curve, 'curve', RUN_CURVES),
  };
}

export function lintOptions({ ignore, profile, encoding }: Flags): {
  ignore?: LintRule[];
  profile?: Profile;
} {
  // Checked before any file is read, so that the error names the flag.
  withFlags(() => toText('', 'flags', { encoding }));
  return {
    ignore: ignore?.split(',').map((rule) => toChoice(rule, 'ignore', LINT_RULES)),
    profile:
      profile === undefined
        ? undefined
        : readFile(profile, (bytes) =>
            parseProfile(readContents(bytes, 'profile', { encoding }, MAX_FILE_SIZE)),
          ),
  };
}

/** Runs library code whose options came from flags, so that its errors name the flag. */
export function withFlags<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(messageOf(cause).replace(/^\w+: options\.(plan\.)?/, '--'), { cause });
  }
}
