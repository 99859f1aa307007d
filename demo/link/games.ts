import { computed, signal } from '@preact/signals';
import { parseRecording, type ProfileInput } from 'tension-engine';
import type { FromGame, GameMessage, Request } from '../../src/live/protocol.js';
import { showRecording } from '../state/shown-recording.js';
import { showProblem } from '../state/messages.js';
import { gameProfile } from '../state/profile.js';
import { changeChoice, choice } from './chosen-game.js';
import { send } from './socket.js';

export type Status = GameMessage<'status'>;
export type Log = GameMessage<'log'>;

export interface Game {
  id: number;
  key: string;
  name: string;
  own?: GameMessage<'own'>;
  status?: Status;
  log?: Log;
  /** Its value over the last seconds of game time. */
  samples: readonly { time: number; value: number }[];
}

export const GRAPH_SECONDS = 60;
const SAMPLE_SECONDS = 0.1;

export const games = signal<readonly Game[]>([]);
/** The chosen game. While it is away, as in a reload, no other takes its place. */
export const game = computed(() => games.value.findLast(({ key }) => key === choice.value.key));
export const gameValue = computed(() => game.value?.status?.value);
/** Undefined until the game has sent its first status. */
export const gameId = computed(() => (game.value?.status ? game.value.id : undefined));
/**
 * Whether Tune plays its own picture and sound. They stop when the first game joins: the two musics would clash, and
 * drawing slows the game and the link.
 */
export const showsPreview = signal(true);
export const hasSeenGame = signal(false);
/** The recording that is on its way. */
export const pull = signal<{ game: number; parts: string[] } | null>(null);

export function request(message: Request): void {
  const id = game.peek()?.id;
  if (id !== undefined) send({ type: 'request', game: id, request: message });
}

/** Lets go of all that is held in the chosen game. */
export function releaseGame(): void {
  const { held = null, moods = [] } = game.peek()?.status ?? {};
  if (held !== null) request({ type: 'override', value: null });
  for (const mood of moods) if (mood.held !== null) request({ type: 'releaseMood', name: mood.name });
  request({ type: 'pause', paused: false });
  request({ type: 'cancel' });
}

/** Nothing stays held in a game that is out of sight. */
export function chooseGame({ key, name }: Game): void {
  releaseGame();
  changeChoice({ key, name });
}

const ownText = computed(() => game.value?.own?.profile);

/** For an effect. What the game's code sets stays on screen while the game is away. */
export function followOwnProfile(): void {
  if (ownText.value !== undefined) gameProfile.value = JSON.parse(ownText.value) as ProfileInput;
}

/** For when another project opens. */
export function forgetOwnProfile(): void {
  gameProfile.value = {};
}

export function pullRecording(): void {
  const id = game.peek()?.id;
  if (id === undefined || pull.peek()) return;
  pull.value = { game: id, parts: [] };
  request({ type: 'sendRecording' });
}

function onRecordingPart({ id, name }: Game, { part, parts, text }: GameMessage<'recording'>): void {
  const pulled = pull.peek();
  if (pulled?.game !== id) return;
  pulled.parts[part] = text;
  if (part < parts - 1) return;
  pull.value = null;
  try {
    showRecording(name, parseRecording(pulled.parts.join('')));
    location.hash = '#/runs/recording';
  } catch (error) {
    showProblem("The game's recording could not be opened", error);
  }
}

function withSample(samples: Game['samples'], { time, value }: Status): Game['samples'] {
  if (Math.abs(time - (samples.at(-1)?.time ?? -1)) < SAMPLE_SECONDS) return samples;
  // A restart or a loaded save takes game time back.
  const kept = samples.filter((sample) => sample.time < time && sample.time >= time - GRAPH_SECONDS);
  return [...kept, { time, value }];
}

export function onGame(id: number, message: FromGame): void {
  const sender = games.peek().find((other) => other.id === id);
  if (message.type === 'hello') {
    const { name, key } = message;
    const { met, key: chosen } = choice.peek();
    // A game that is opened anew, after the chosen one was closed, is the one that is meant.
    if (!game.peek() && (chosen === undefined || !met.includes(key))) changeChoice({ key, name });
    if (!met.includes(key)) changeChoice({ met: [...met, key] });
    games.value = [...games.peek(), { id, key, name, samples: [] }];
    if (!hasSeenGame.peek()) showsPreview.value = false;
    hasSeenGame.value = true;
    return;
  }
  if (!sender) return;
  if (message.type === 'recording') return onRecordingPart(sender, message);
  const change =
    message.type === 'log'
      ? { log: message }
      : message.type === 'own'
        ? { own: message }
        : { status: message, samples: withSample(sender.samples, message) };
  games.value = games.peek().map((other) => (other === sender ? { ...sender, ...change } : other));
}

export function onLeft(id: number): void {
  games.value = games.peek().filter((other) => other.id !== id);
  if (pull.peek()?.game !== id) return;
  pull.value = null;
  showProblem('The recording did not arrive', 'The game left before it was sent.');
}
