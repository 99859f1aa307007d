import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { expectThat, messageOf } from '../core/errors.js';
import type { Command, Invocation, Terminal } from './command.js';
import { lint } from './commands/lint.js';
import { plan } from './commands/plan.js';
import { report } from './commands/report.js';
import { simulate } from './commands/simulate.js';
import { tune } from './commands/tune.js';
import { packagePath } from './package-files.js';
import { printable, table } from './text.js';

const COMMANDS: Record<string, Command> = { plan, lint, simulate, report, tune };
const EXIT_CODES = 'Exit codes: 0 clean, 1 findings, 2 bad input or a failed write.\n';

function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, { files = '', summary }]) => [
    `  ${name} ${files}`,
    summary,
  ]);
  return `Usage: tension-engine COMMAND [options]\n\n${table(rows)}\nEach takes --help and --json. --version prints the version.\n${EXIT_CODES}`;
}

function help(name: string, { files, summary, flags, example }: Command): string {
  const rows = [
    ...Object.entries(flags).map(([flag, { value = '', help: text }]) => [`  --${flag} ${value}`, text]),
    ['  --json', 'Print the result as JSON.'],
    ['  --help', 'Print this.'],
  ];
  const usage = ['Usage: tension-engine', name, files, '[options]'].filter(Boolean).join(' ');
  return `${usage}\n\n${summary}\n\n${table(rows)}\nExample: tension-engine ${name} ${example}\n${EXIT_CODES}`;
}

function readArguments(name: string, command: Command, args: string[], terminal: Terminal): Invocation {
  const known = Object.keys(command.flags);
  const withValue = known.filter((flag) => command.flags[flag]!.value);
  const options = Object.fromEntries(withValue.map((flag) => [flag, { type: 'string' as const }]));
  // Not strict, as the messages below say more than the parser's own, and a value may be a negative number.
  const { tokens, positionals: files } = parseArgs({ args, options, strict: false, tokens: true });
  const invocation: Invocation = { flags: {}, json: false, files, terminal };
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name: flag, rawName, value } = token;
    if (flag === 'json' && value === undefined) invocation.json = true;
    else if (known.includes(flag) && !withValue.includes(flag)) {
      expectThat(value === undefined, rawName, 'no value', value);
      invocation.flags[flag] = '';
    } else {
      expectThat(known.includes(flag), name, `one of --${[...known, 'json'].join(', --')}`, rawName);
      if (!value || value.startsWith('--'))
        throw new Error(`${rawName} needs a value: ${rawName} ${command.flags[flag]!.value}`);
      if (flag in invocation.flags)
        throw new Error(`${rawName} is given twice. Separate the items of a list with commas.`);
      invocation.flags[flag] = value;
    }
  }
  if (command.files && !command.files.startsWith('[') && files.length === 0)
    throw new Error(`${name} needs a file: tension-engine ${name} ${command.files}`);
  expectThat(command.files || files.length === 0, name, 'only options (see --help)', files[0]);
  return invocation;
}

function dispatch([name, ...args]: string[], terminal: Terminal): number | Promise<number> {
  const wantsHelp = (arg: string | undefined): boolean => arg === '--help' || arg === '-h';
  if (name === '--version') {
    const manifest = readFileSync(packagePath('package.json'), 'utf8');
    terminal.out(`${(JSON.parse(manifest) as { version: string }).version}\n`);
    return 0;
  }
  if (name === undefined || name === 'help' || wantsHelp(name)) {
    terminal.out(overview());
    return 0;
  }
  expectThat(Object.hasOwn(COMMANDS, name), 'command', `one of ${Object.keys(COMMANDS).join(', ')}`, name);
  const command = COMMANDS[name]!;
  if (!args.some(wantsHelp)) return command.run(readArguments(name, command, args, terminal));
  terminal.out(help(name, command));
  return 0;
}

/** Runs the command line, and returns its exit code. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  try {
    return (await dispatch(args, terminal)) > 0 ? 1 : 0;
  } catch (error) {
    terminal.err(`tension-engine: ${printable(messageOf(error))}\n`);
    return 2;
  }
}
