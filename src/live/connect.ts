import type { TensionBus } from '../core/bus/bus.js';
import { commandsOf, portOf } from '../core/bus/port.js';
import { expectOptions, expectThat, messageOf } from '../core/errors.js';
import { readJson } from '../core/json.js';
import type { ProfileInput } from '../core/profile/index.js';
import { RecentRecorder } from '../core/recording/recent.js';
import { Recorder } from '../core/recording/recorder.js';
import { validate } from '../core/schema.js';
import { Controls } from './controls.js';
import {
  DEFAULT_PORT,
  type FromGame,
  type GameMessage,
  MAX_MESSAGE_BYTES,
  PART_LENGTH,
  type ToGame,
  toGameSchema,
} from './protocol.js';
import { cut, statusOf, withEntry } from './reports.js';
import { keepConnected } from './socket.js';
import { TunedProfile } from './tuned-profile.js';

/** The options of `connectWorkbench`. */
export interface WorkbenchOptions {
  /** The address that `tension-engine tune` printed. Default: `http://127.0.0.1:8367/`. */
  url?: string;
  /** The game's own recorder, with its marks, for the workbench to pull from. Default: one that keeps the last half hour or more. */
  recorder?: Recorder;
}

/** A game's link to the workbench. */
export interface WorkbenchLink {
  /** Leaves, and ends every hold. The profile stays as it was tuned. Disposing the bus does this too. */
  dispose(): void;
}

const REPORT_MILLISECONDS = 50;
/** With no update for this many reports, the game has stopped. */
const REPORTS_UNTIL_STOPPED = 20;

const links = /* @__PURE__ */ new WeakMap<TensionBus, WorkbenchLink>();

function readAddress(url: string): URL {
  const isWeb = typeof url === 'string' && /^(https?|wss?):\/\/[^\s/?#]+/.test(url);
  expectThat(isWeb, 'connectWorkbench: options.url', 'the address that tension-engine tune printed', url);
  const { origin, search } = new URL(url.replace(/^ws/, 'http'));
  return new URL(search, origin);
}

/** Lasts through a reload, so that the workbench knows the game again. Undefined where there is no storage. */
function pageKey(): string | undefined {
  try {
    return (sessionStorage['tension-engine:game'] ??= Math.random().toString(36).slice(2)) as string;
  } catch {
    return undefined;
  }
}

/**
 * Joins a running game to the workbench that `npx tension-engine tune` serves. Either may start first. With no
 * server, the game plays as usual. A second call for the same bus takes the place of the first.
 */
export function connectWorkbench(bus: TensionBus, options: WorkbenchOptions = {}): WorkbenchLink {
  const [channel, port] = [commandsOf(bus, 'connectWorkbench'), portOf(bus, 'connectWorkbench')];
  expectOptions(options, 'connectWorkbench', ['url', 'recorder']);
  const address = readAddress(options.url ?? `http://127.0.0.1:${DEFAULT_PORT}`);
  const given = options.recorder;
  expectThat(
    given === undefined || given instanceof Recorder,
    'connectWorkbench: options.recorder',
    'a Recorder',
    given,
  );
  links.get(bus)?.dispose();
  if (port.disposed || typeof WebSocket === 'undefined') return { dispose() {} };

  const [recorder, schema] = [given ?? new RecentRecorder(bus), toGameSchema()];
  const [controls, tuned, key] = [new Controls(bus), new TunedProfile(channel), pageKey()];
  const log: GameMessage<'log'> = { type: 'log', rooms: [], cues: [], errors: [] };
  const lastSent = new Map<string, string>();
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setInterval> | undefined;
  let sentOwn: ProfileInput | undefined;
  let [lastFrame, idleReports] = [bus.frame, 0];

  const send = (message: FromGame): void => socket?.send(JSON.stringify(message));

  function note(kind: 'rooms' | 'cues' | 'errors', whole: string): void {
    const text = cut(whole);
    // An error is listed once, however often it comes. A room or a cue is counted only when it comes twice running.
    const same = log[kind].find((entry, index) => entry.text === text && (kind === 'errors' || index === 0));
    log[kind] = withEntry(log[kind], bus.frame.time, text, same);
  }

  function report(): void {
    if (socket!.bufferedAmount > PART_LENGTH) return;
    idleReports = bus.frame === lastFrame ? idleReports + 1 : 0;
    lastFrame = bus.frame;
    const activity = bus.paused ? 'paused' : idleReports < REPORTS_UNTIL_STOPPED ? 'running' : 'stopped';
    const { own, hadFile } = tuned;
    if (own !== sentOwn) send({ type: 'own', profile: JSON.stringify((sentOwn = own)), hadFile });
    for (const message of [{ ...statusOf(bus, controls), activity } as const, log]) {
      const text = JSON.stringify(message);
      if (text !== lastSent.get(message.type)) socket!.send(text);
      lastSent.set(message.type, text);
    }
  }

  function obey(message: ToGame): void {
    if (message.type === 'profile') {
      tuned.apply(message.profile as ProfileInput | null);
      controls.releaseLostMoods();
    } else if (message.type !== 'sendRecording') controls.obey(message);
    else {
      const text = JSON.stringify(recorder.recording());
      const parts = Math.ceil(text.length / PART_LENGTH);
      for (let part = 0; part < parts; part++)
        send({
          type: 'recording',
          part,
          parts,
          text: text.slice(part * PART_LENGTH, (part + 1) * PART_LENGTH),
        });
    }
  }

  function leave(): void {
    clearInterval(timer);
    socket = undefined;
    lastSent.clear();
    sentOwn = undefined;
    controls.releaseAll();
  }

  const stops = [
    keepConnected(address, {
      open(opened) {
        socket = opened;
        const name = cut(globalThis.document?.title || globalThis.location?.host || 'Game');
        send({ type: 'hello', name, key: key ?? name });
        timer = setInterval(report, REPORT_MILLISECONDS);
        report();
      },
      message(data) {
        try {
          obey(validate(schema, readJson(data, 'message', MAX_MESSAGE_BYTES), 'message'));
        } catch (cause) {
          port.report('workbench', new Error(`connectWorkbench: ${messageOf(cause)}`, { cause }));
        }
      },
      close: leave,
    }),
    leave,
    tuned.dispose,
    bus.on('room', ({ type, level }) => note('rooms', `${type}, level ${+level.toFixed(2)}`)),
    bus.on('cue', (name) => note('cues', name)),
    channel.listen({ error: (error) => note('errors', error.message) }),
    () => given ?? recorder.dispose(),
  ];
  const link = { dispose: () => stops.splice(0).forEach((stop) => stop()) };
  stops.push(port.onDispose(link.dispose));
  links.set(bus, link);
  return link;
}
