import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { expectThat } from '../../core/errors.js';
import { DEFAULT_PORT } from '../../live/protocol.js';
import type { Command, Invocation } from '../command.js';
import { toNumber } from '../flags.js';
import { packagePath } from '../package-files.js';
import { json as toJson, printable } from '../text.js';

function tokenOf({ host, token }: Invocation['flags']): string | undefined {
  if (host === undefined && token !== undefined) throw new Error('--token is only for --host.');
  if (token !== undefined)
    expectThat(/^[\w-]{16,200}$/.test(token), '--token', '16 or more letters and digits', token);
  return host === undefined ? undefined : (token ?? randomBytes(12).toString('hex'));
}

function untilInterrupted(): Promise<void> {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of signals) process.off(signal, stop);
      resolve();
    };
    for (const signal of signals) process.on(signal, stop);
  });
}

export const tune: Command = {
  summary: 'Serve the workbench, to tune a running game and save its profile.',
  files: '[FILE]',
  flags: {
    port: { value: 'N', help: `The port, or 0 for any free one. Default ${DEFAULT_PORT}.` },
    host: { help: 'Let a phone on the local network in. The address then has a token.' },
    token: { value: 'TEXT', help: 'With --host, keep this token. Default: a new one each time.' },
  },
  example: 'src/profile.json',
  async run({ files: [file = 'profile.json', ...others], flags, json, terminal }) {
    expectThat(others.length === 0, 'tune', 'one profile file', others[0]);
    const port = flags.port === undefined ? DEFAULT_PORT : toNumber(flags.port, 'port');
    expectThat(
      Number.isInteger(port) && port >= 0 && port < 65_536,
      '--port',
      'a whole number from 0 to 65535',
      port,
    );
    const token = tokenOf(flags);
    const folder = packagePath('dist/workbench/');
    if (!existsSync(`${folder}index.html`))
      throw new Error('the workbench has not been built. Run: npm run build');

    // On demand, so that the other commands start without the server's libraries.
    const [{ startServer }, { networkAddresses }] = await Promise.all([
      import('../tune/server.js'),
      import('../tune/access.js'),
    ]);
    const log = (line: string): void => terminal.err(`${printable(line)}\n`);
    const server = await startServer({ folder, file, port, token, log });
    try {
      const addressOn = (host: string): string =>
        `http://${host}:${server.address.port}/${token ? `?token=${token}` : ''}`;
      const [url, network] = [addressOn('127.0.0.1'), token ? networkAddresses().map(addressOn) : []];
      const options =
        server.address.port === DEFAULT_PORT && !token ? '' : `, { url: '${network[0] ?? url}' }`;
      const lines = [
        `Workbench:    ${url}`,
        ...network.map((address) => `On a phone:   ${address}`),
        `Profile:      ${printable(file)}${server.file().state === 'missing' ? ' (your first change creates it)' : ''}`,
        `In your game: connectWorkbench(bus${options});`,
        'Press Ctrl+C to stop.\n',
      ];
      const interrupted = untilInterrupted();
      terminal.out(json ? toJson({ url, network, file: server.file().path }) : lines.join('\n'));
      await interrupted;
    } finally {
      await server.close();
    }
    const { pending, problem } = server.file();
    if (pending) throw new Error(`${file}: the last changes are not saved: ${problem}`);
    return 0;
  },
};
