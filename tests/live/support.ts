import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TensionBus } from 'tension-engine';
import { connectWorkbench } from 'tension-engine/live';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startServer } from '../../src/cli/tune/server.js';

export const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 5 });

/** A profile with one tempo throughout. */
export const atTempo = (bpm) => JSON.stringify({ bpm: [[0, bpm]] });

/** Starts the command's server on a free port, in a project of its own. `profile` is the file's text, if any. */
export async function serve({
  profile,
  ...options
}: { profile?: string; token?: string; pingMilliseconds?: number } = {}) {
  const project = mkdtempSync(join(tmpdir(), 'tension-tune-'));
  const [folder, file] = [join(project, 'workbench'), join(project, 'profile.json')];
  mkdirSync(folder);
  writeFileSync(join(folder, 'index.html'), 'The workbench');
  if (profile !== undefined) writeFileSync(file, profile);
  const lines = [];
  const start = (port) => startServer({ folder, file, port, log: (line) => lines.push(line), ...options });
  let server = await start(0);
  const { port, address } = server.address;
  const stop = async () => {
    await server?.close();
    server = undefined;
  };
  onTestFinished(async () => {
    await stop();
    rmSync(project, { recursive: true });
  });

  /** A raw connection that keeps what it is sent. */
  async function connect(path, socketOptions?) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, socketOptions);
    const messages = [];
    socket.on('message', (data: Buffer) => messages.push(JSON.parse(data.toString())));
    await once(socket, 'open');
    return { socket, messages, send: (message) => socket.send(JSON.stringify(message)) };
  }

  async function workbench(socketOptions?) {
    const { socket, messages, send } = await connect('/workbench', socketOptions);
    const fromGames = (type) => messages.filter(({ message }) => message?.type === type);
    const report = () => messages.findLast(({ type }) => type === 'file')?.file;
    await soon(report).toBeDefined();
    return {
      socket,
      messages,
      send,
      file: report,
      all: (type) => fromGames(type).map(({ message }) => message),
      latest: (type) => fromGames(type).at(-1)?.message,
      save: (text, author = 'me', revision = report().revision) =>
        send({ type: 'save', text, author, revision }),
      async ask(request) {
        await soon(() => fromGames('hello').length).toBeGreaterThan(0);
        send({ type: 'request', game: fromGames('hello').at(-1).game, request });
      },
    };
  }

  /** A real bus on the real link, with the `ws` package standing in for the browser's WebSocket. */
  function game(bus = new TensionBus(), linkOptions = {}) {
    vi.stubGlobal('WebSocket', WebSocket);
    const link = connectWorkbench(bus, { url: `http://127.0.0.1:${port}/`, ...linkOptions });
    onTestFinished(() => {
      bus.dispose();
      vi.unstubAllGlobals();
    });
    return { bus, link, tempo: () => bus.profile.bpm[0][1] };
  }

  const restart = async () => void (server = await start(port));
  const read = () => readFileSync(file, 'utf8');
  return { project, folder, file, port, address, lines, read, stop, restart, connect, workbench, game };
}
