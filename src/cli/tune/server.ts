import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { type WebSocket, WebSocketServer } from 'ws';
import { ReportedCauses } from '../../core/reporter.js';
import { type FileReport, MAX_MESSAGE_BYTES } from '../../live/protocol.js';
import { reasonOf } from '../files.js';
import { cookieName, refusalOf } from './access.js';
import { Relay } from './relay.js';

export interface ServerOptions {
  /** The built workbench. */
  folder: string;
  file: string;
  port: number;
  /** With one, the server listens on the network, and every request needs it. */
  token?: string;
  log: (line: string) => void;
  /** How often each peer must answer a ping. A phone that leaves the network closes nothing. */
  pingMilliseconds?: number;
}

export interface Server {
  address: AddressInfo;
  file(): FileReport;
  /** Saves what is unsaved, and ends every connection. */
  close(): Promise<void>;
}

const MAX_CONNECTIONS = 64;
const HEADERS = {
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** Serves the workbench, and on the same port the WebSocket that joins it to games. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { folder, port, token, log, pingMilliseconds = 5000 } = options;
  const relay = new Relay(options.file, log);
  // `dev` looks at the disk on each request, so the package can be updated while this runs.
  const serveFiles = sirv(folder, { dev: true, etag: true });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const [reported, silent] = [new ReportedCauses(), new WeakSet<WebSocket>()];

  function check(request: IncomingMessage): string | undefined {
    const refusal = refusalOf(request, token);
    if (refusal && reported.add(refusal)) log(`Refused a request. ${refusal}`);
    return refusal;
  }

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const refusal = check(request);
    if (refusal) return response.writeHead(403, { 'Content-Type': 'text/plain; charset=utf-8' }).end(refusal);
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    if (token)
      response.setHeader('Set-Cookie', `${cookieName(request)}=${token}; Path=/; HttpOnly; SameSite=Strict`);
    // The library throws on a range that runs backwards, and the workbench asks for none.
    delete request.headers.range;
    serveFiles(request, response);
  });
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    const status = check(request)
      ? '403 Forbidden'
      : sockets.clients.size >= MAX_CONNECTIONS && '503 Service Unavailable';
    if (status) return stream.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => stream.destroy());
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('pong', () => silent.delete(socket));
      if (request.url!.split('?')[0] === '/workbench') relay.addWorkbench(socket);
      else relay.addGame(socket);
    });
  });

  try {
    await once(server.listen(port, token === undefined ? '127.0.0.1' : '0.0.0.0'), 'listening');
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const problem = isTaken ? ' is taken, perhaps by another tension-engine tune' : `: ${reasonOf(cause)}`;
    const fix = 'Choose another with --port, and give the printed address to connectWorkbench as its url.';
    throw new Error(`port ${port}${problem}. ${fix}`, { cause });
  }
  relay.file.watch();
  const pings = setInterval(() => {
    for (const socket of sockets.clients) {
      if (silent.has(socket)) socket.terminate();
      else socket.ping();
      silent.add(socket);
    }
  }, pingMilliseconds);

  return {
    address: server.address() as AddressInfo,
    file: () => relay.file.report,
    async close() {
      clearInterval(pings);
      relay.file.close();
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
