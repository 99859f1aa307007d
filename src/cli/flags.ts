import { expectThat, messageOf } from '../core/errors.js';
import {
  LINT_RULES,
  type LintRule,
  parseProfile,
  type PlanOptions,
  type Profile,
  RUN_CURVES,
} from '../core/index.js';
import { readText } from '../core/pacing/files/decode.js';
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
};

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

export function lintOptions({ ignore, profile }: Flags): { ignore?: LintRule[]; profile?: Profile } {
  return {
    ignore: ignore?.split(',').map((rule) => toChoice(rule, 'ignore', LINT_RULES)),
    profile:
      profile === undefined
        ? undefined
        : readFile(profile, (bytes) => parseProfile(readText(bytes, 'profile'))),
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
