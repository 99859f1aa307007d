import type { TensionBus } from '../core/bus/bus.js';
import { holdsOf } from '../core/bus/holds.js';
import { portOf } from '../core/bus/port.js';
import { tickRealTime } from '../core/bus/real-time.js';
import { expectOptions, expectThat } from '../core/errors.js';
import { toValue } from '../core/levels.js';
import { packRecording } from '../core/recording/file.js';
import { RecentRecorder } from '../core/recording/recent.js';
import { Recorder } from '../core/recording/recorder.js';
import { Graph } from './graph.js';
import { Panel } from './panel.js';

const CORNERS = ['top-left', 'top-right', 'bottom-left', 'bottom-right'] as const;
const REDRAW_MS = 50;

/** The options of `attachDebug`. */
export interface DebugOptions {
  /** Default `top-right`. */
  corner?: (typeof CORNERS)[number];
  /** Where to put the overlay, such as a full-screen element. Default: the body. */
  parent?: Element;
  /** Whether it starts unfolded. Default true. */
  open?: boolean;
  /** The recorder to save, when the game has one with its own marks. By default the overlay keeps the last half hour or more. */
  recorder?: Recorder;
}

/** The handle that `attachDebug` returns. */
export interface DebugOverlay {
  /** Removes the overlay, and lifts an override that it set. */
  dispose(): void;
}

function download(recorder: Pick<Recorder, 'recording'>): void {
  const file = new Blob([packRecording(recorder.recording())], { type: 'application/gzip' });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: 'tension-recording.json.gz' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Shows a bus over the page: graph, level, phase, sources and beat, with an override and a way to save the run. */
export function attachDebug(bus: TensionBus, options: DebugOptions = {}): DebugOverlay {
  const port = portOf(bus, 'attachDebug');
  expectOptions(options, 'attachDebug', ['corner', 'parent', 'open', 'recorder']);
  const { corner = 'top-right', parent = document.body ?? document.documentElement, open = true } = options;
  expectThat(CORNERS.includes(corner), 'attachDebug: corner', `one of ${CORNERS.join(', ')}`, corner);
  expectThat(typeof parent?.append === 'function', 'attachDebug: parent', 'an element', parent);
  expectThat(
    !options.recorder || options.recorder instanceof Recorder,
    'attachDebug: recorder',
    'a Recorder',
    options.recorder,
  );

  const recorder = options.recorder ?? new RecentRecorder(bus);
  const graph = new Graph();
  const panel = new Panel(open);
  const { host, slider, overriding } = panel;
  for (const side of corner.split('-')) host.style.setProperty(side, '8px');
  parent.append(host);

  const holds = holdsOf(bus, 'attachDebug');
  let ownHold: number | null = null;
  const override = (on: boolean): void =>
    holds.holdValue((ownHold = on ? toValue(slider.valueAsNumber) : null));
  slider.oninput = () => override(true);
  overriding.onchange = () => override(overriding.checked);
  panel.save.onclick = () => download(recorder);
  // Working the overlay must not steer the game. Releases still pass, so no key sticks.
  for (const type of ['keydown', 'pointerdown', 'mousedown', 'touchstart']) {
    host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }

  const unsubscribe = bus.on('frame', (frame) => graph.add(frame, port.delta));
  const timer = setInterval(() => {
    tickRealTime(port);
    panel.show(bus, graph, holds.value !== null);
  }, REDRAW_MS);
  panel.show(bus, graph, holds.value !== null);

  const dispose = (): void => {
    if (holds.value === ownHold) override(false);
    clearInterval(timer);
    unsubscribe();
    withdraw();
    if (!options.recorder) recorder.dispose();
    host.remove();
  };
  const withdraw = port.onDispose(dispose);
  if (port.disposed) dispose();
  return { dispose };
}
