import type * as v from 'valibot';
import type { WebSocket } from 'ws';
import { describe, expectThat, messageOf } from '../../core/errors.js';
import { readJson } from '../../core/json.js';
import { validate } from '../../core/schema.js';
import {
  type FileReport,
  type FromGame,
  fromGameSchema,
  type FromWorkbench,
  fromWorkbenchSchema,
  MAX_MESSAGE_BYTES,
  type Request,
  type ToGame,
  type ToWorkbench,
} from '../../live/protocol.js';
import { ProfileFile } from './profile-file.js';

interface Game {
  id: number;
  socket: WebSocket;
  /** Its latest message of each type, for a workbench that comes later. */
  latest: Map<FromGame['type'], FromGame>;
  /** Each request that would let go of something, as JSON, and the workbench that holds that thing. */
  holders: Map<string, WebSocket>;
  /** The workbenches that wait for its recording, in the order of asking. */
  waiting: WebSocket[];
}

/** A peer that has stopped reading is dropped before it fills the memory. The largest recording fits. */
const MAX_QUEUED_BYTES = 256_000_000;

function send(socket: WebSocket, message: ToGame | ToWorkbench): void {
  if (socket.bufferedAmount > MAX_QUEUED_BYTES) socket.terminate();
  else socket.send(JSON.stringify(message));
}

/** What undoes a request that lasts. */
function releaseOf(request: Request): Request | undefined {
  if (request.type === 'override') return { type: 'override', value: null };
  if (request.type === 'mood') return { type: 'releaseMood', name: request.name };
  if (request.type === 'pause') return { type: 'pause', paused: false };
  return request.type === 'anticipate' ? { type: 'cancel' } : undefined;
}

function playedText({ pending, text }: FileReport): string | null {
  return pending?.text ?? text;
}

/** Passes messages between the games, the workbenches and the profile file. */
export class Relay {
  readonly file: ProfileFile;
  readonly #log: (line: string) => void;
  readonly #games = new Map<number, Game>();
  readonly #workbenches = new Set<WebSocket>();
  #lastId = 0;

  constructor(path: string, log: (line: string) => void) {
    this.#log = log;
    this.file = new ProfileFile(path, (report, before) => this.#onFile(report, before));
  }

  addGame(socket: WebSocket): void {
    const game: Game = { id: ++this.#lastId, socket, latest: new Map(), holders: new Map(), waiting: [] };
    this.#receive(socket, fromGameSchema(), (message) => this.#onGame(game, message));
    socket.on('close', () => {
      if (!this.#games.delete(game.id)) return;
      this.#log('A game left.');
      this.#broadcast({ type: 'left', game: game.id });
    });
  }

  addWorkbench(socket: WebSocket): void {
    this.#workbenches.add(socket);
    this.#receive(socket, fromWorkbenchSchema(), (message) => this.#onWorkbench(socket, message));
    socket.on('close', () => {
      this.#workbenches.delete(socket);
      for (const game of this.#games.values()) {
        for (const [release, holder] of game.holders) {
          if (holder !== socket) continue;
          game.holders.delete(release);
          game.socket.send(release);
        }
      }
    });
    send(socket, { type: 'file', file: this.file.report });
    for (const { id, latest } of this.#games.values())
      for (const message of latest.values()) send(socket, { type: 'game', game: id, message });
  }

  /** A message that is too large, invalid or out of place ends its connection, and changes nothing. */
  #receive<Message>(
    socket: WebSocket,
    schema: v.GenericSchema<unknown, Message>,
    handle: (message: Message) => void,
  ): void {
    const refuse = (error: unknown): void => this.#log(`Closed a connection: ${messageOf(error)}`);
    socket.on('error', refuse);
    socket.on('message', (data: Buffer, isBinary) => {
      if (socket.readyState !== socket.OPEN) return;
      try {
        expectThat(!isBinary, 'message', 'text', data);
        handle(validate(schema, readJson(data.toString(), 'message', MAX_MESSAGE_BYTES), 'message'));
      } catch (error) {
        refuse(error);
        socket.close(1008, 'Invalid message');
      }
    });
  }

  #onGame(game: Game, message: FromGame): void {
    const { id, latest, waiting } = game;
    const isFirst = !this.#games.has(id);
    expectThat(
      isFirst === (message.type === 'hello'),
      'message.type',
      'hello first, and only then',
      message.type,
    );
    if (message.type === 'hello') {
      this.#games.set(id, game);
      this.#log(`A game joined: ${describe(message.name)}`);
      this.#sendProfile(game.socket);
    }
    if (message.type === 'recording') {
      if (waiting[0]) send(waiting[0], { type: 'game', game: id, message });
      if (message.part === message.parts - 1) waiting.shift();
    } else {
      latest.set(message.type, message);
      this.#broadcast({ type: 'game', game: id, message });
    }
  }

  #onWorkbench(socket: WebSocket, message: FromWorkbench): void {
    if (message.type === 'save') {
      if (!this.file.save(message.text, message.author, message.revision))
        send(socket, { type: 'file', file: this.file.report });
      return;
    }
    const [game, { request }] = [this.#games.get(message.game), message];
    if (!game) return;
    const release = releaseOf(request);
    if (release) game.holders.set(JSON.stringify(release), socket);
    if (request.type === 'sendRecording') game.waiting.push(socket);
    send(game.socket, request);
  }

  #onFile(report: FileReport, before: FileReport): void {
    const { name, state, problem } = report;
    if (playedText(report) !== playedText(before))
      for (const { socket } of this.#games.values()) this.#sendProfile(socket);
    this.#broadcast({ type: 'file', file: report });
    if (report.author === null && report.revision !== before.revision) this.#log(`Read ${name}.`);
    else if (state === 'saved' && before.state === 'unwritable') this.#log(`Saved ${name}.`);
    else if (state === before.state && problem === before.problem) return;
    else if (state === 'invalid') this.#log(`${name} is not applied, and is left as it is: ${problem}`);
    else if (state === 'unwritable') this.#log(`${name} could not be saved: ${problem}`);
  }

  #sendProfile(socket: WebSocket): void {
    const text = playedText(this.file.report);
    if (text !== null || this.file.report.state === 'missing')
      send(socket, { type: 'profile', profile: readJson(text, 'profile', Infinity) });
  }

  #broadcast(message: ToWorkbench): void {
    for (const socket of this.#workbenches) send(socket, message);
  }
}
