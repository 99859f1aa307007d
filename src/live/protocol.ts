// What the game, the `tune` command and the workbench say to each other: JSON text over one WebSocket each.
// A game connects to `/` and a workbench to `/workbench`. The command checks every message, and passes it on.
import * as v from 'valibot';
import { range } from '../core/schema.js';

export const DEFAULT_PORT = 8367;
export const MAX_MESSAGE_BYTES = 4_000_000;
export const MAX_TEXT_LENGTH = 500;
export const MAX_LIST_LENGTH = 200;
/** A recording goes in parts of this many characters, which fit in a message however they are escaped. */
export const PART_LENGTH = 500_000;

function text(maxLength = MAX_TEXT_LENGTH) {
  return v.pipe(v.string(), v.maxLength(maxLength));
}

function list<Item extends v.GenericSchema>(item: Item) {
  return v.pipe(v.array(item), v.maxLength(MAX_LIST_LENGTH));
}

function message<const Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) {
  return v.strictObject({ type: v.literal(type), ...entries });
}

/** What a workbench may ask of a game. */
function requestSchema() {
  return v.variant('type', [
    message('override', { value: v.nullable(range(0, 1)) }),
    message('mood', { name: text(), weight: range(0, 1) }),
    message('cue', { name: text() }),
    message('releaseMood', { name: text() }),
    message('pause', { paused: v.boolean() }),
    message('anticipate', {
      level: range(1, 5),
      roomType: v.pipe(text(), v.nonEmpty()),
      bars: range(0.5, 64),
    }),
    message('cancel', {}),
    message('sendRecording', {}),
  ]);
}

/** The profile comes from the command itself, which holds the file. It is null while there is none. */
export function toGameSchema() {
  return v.variant('type', [requestSchema(), message('profile', { profile: v.unknown() })]);
}

export function fromGameSchema() {
  const number = v.pipe(v.number(), v.finite());
  const log = list(v.strictObject({ time: number, text: text(), count: number }));
  return v.variant('type', [
    // First. `key` is the same after the game's page is reloaded.
    message('hello', { name: text(), key: text() }),
    // The parts of the profile that the game's code has set, as JSON.
    message('own', { profile: text(MAX_MESSAGE_BYTES), hadFile: v.boolean() }),
    message('status', {
      time: number,
      value: range(0, 1),
      level: range(1, 5),
      tempo: number,
      activity: v.picklist(['running', 'paused', 'stopped']),
      room: v.strictObject({ type: text(), level: range(1, 5) }),
      explanation: v.object({
        baseline: number,
        sources: list(v.strictObject({ name: text(), amount: number })),
        live: number,
        playerFactor: number,
        stress: number,
        mixed: number,
        ceiling: number,
        override: v.nullable(number),
        target: number,
      }),
      // `held` is what a workbench has set, and null where the game decides.
      moods: list(v.strictObject({ name: text(), weight: number, held: v.nullable(number) })),
      held: v.nullable(range(0, 1)),
      // Whether a workbench has paused it, or has announced a landing.
      holdsPause: v.boolean(),
      anticipating: v.boolean(),
    }),
    message('log', { rooms: log, cues: log, errors: log }),
    message('recording', { part: range(0, 1000), parts: range(1, 1000), text: text(PART_LENGTH) }),
  ]);
}

export function fromWorkbenchSchema() {
  return v.variant('type', [
    message('request', { game: v.number(), request: requestSchema() }),
    // `author` names a browser, and `revision` is that of the file that it last heard of.
    message('save', { text: text(MAX_MESSAGE_BYTES), author: text(), revision: v.number() }),
  ]);
}

export type Request = v.InferOutput<ReturnType<typeof requestSchema>>;
export type ToGame = v.InferOutput<ReturnType<typeof toGameSchema>>;
export type FromGame = v.InferOutput<ReturnType<typeof fromGameSchema>>;
export type FromWorkbench = v.InferOutput<ReturnType<typeof fromWorkbenchSchema>>;
export type GameMessage<Type extends FromGame['type']> = Extract<FromGame, { type: Type }>;

/** The profile file, as the command knows it. */
export interface FileReport {
  /** As it was given on the command line, and in full. */
  name: string;
  path: string;
  /** The latest valid profile that the disk has held. Null until there is one. */
  text: string | null;
  /** The browser that saved it, or null if it came from elsewhere. */
  author: string | null;
  /** Goes up with each change of `text`, also from one start of the command to the next. */
  revision: number;
  /** Differs from one start of the command to the next. */
  start: string;
  /** A profile that the games already play, and that is still on its way to the disk. */
  pending: { text: string; author: string } | null;
  state: 'saved' | 'saving' | 'missing' | 'invalid' | 'unwritable';
  problem?: string;
}

export type ToWorkbench =
  | { type: 'file'; file: FileReport }
  | { type: 'game'; game: number; message: FromGame }
  | { type: 'left'; game: number };
