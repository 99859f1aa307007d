import {
  type BeatSheet,
  BeatSheetPlayer,
  type Finding,
  lintPacing,
  type PlannedRoom,
  type Profile,
  Recorder,
  type Recording,
  type Seconds,
  TensionBus,
  toValue,
  type Trace,
  traceRecording,
} from 'tension-engine';

export type Subject =
  | { kind: 'plan'; plan: PlannedRoom[] }
  | { kind: 'beat-sheet'; sheet: BeatSheet }
  | { kind: 'recording'; recording: Recording };

/** A room or a row, on the time axis. */
export interface Span {
  from: Seconds;
  to: Seconds;
  type: string;
  value: number;
}

/** Plans and sheets are played through a bus and recorded, so that one player, chart and export serve all three. */
export interface Study {
  kind: Subject['kind'];
  recording: Recording;
  trace: Trace;
  spans: Span[];
  findings: (Finding & { from: Seconds; to: Seconds })[];
  /** For a recording: the same inputs under the edited profile. */
  edited?: Trace;
}

/** How long each room of a plan is auditioned: enough for the slowest default glide and a bar of music. */
export const ROOM_SECONDS: Seconds = 6;
/** How long a row that waits for a trigger is held when it gives no length. */
export const OPEN_ROW_SECONDS: Seconds = 20;

const FINEST_STEP: Seconds = 1 / 30;
const MOST_STEPS = 60_000;
const CHART_SAMPLES = 900;

function hold(bus: TensionBus, seconds: Seconds, wholeDuration: Seconds): void {
  const steps = Math.ceil(seconds / Math.max(FINEST_STEP, wholeDuration / MOST_STEPS));
  for (let i = 0; i < steps; i++) bus.update(seconds / steps);
}

function playPlan(plan: PlannedRoom[], bus: TensionBus): Span[] {
  return plan.map(({ level, type }, i) => {
    bus.setTension(level, type);
    hold(bus, ROOM_SECONDS, plan.length * ROOM_SECONDS);
    return { from: i * ROOM_SECONDS, to: (i + 1) * ROOM_SECONDS, type, value: toValue(level) };
  });
}

function playSheet(sheet: BeatSheet, bus: TensionBus): Span[] {
  // With the triggers taken out, every row lasts its expected length.
  const rows = sheet.rows.map((row) => ({
    ...row,
    trigger: null,
    spawnInterval: 0,
    length: row.length ?? OPEN_ROW_SECONDS,
  }));
  const duration = rows.reduce((sum, { length }) => sum + length, 0);
  const levels: number[] = [];
  const player = new BeatSheetPlayer({ version: 1, rows }, { bus });
  player.on('row', () => levels.push(player.level));
  bus.update(0);
  let time = 0;
  return rows.map(({ type, length }, i) => {
    hold(bus, length, duration);
    return { from: time, to: (time += length), type, value: toValue(levels[i]!) };
  });
}

function record(
  profile: Profile,
  play: (bus: TensionBus) => Span[],
): { recording: Recording; spans: Span[] } {
  const bus = new TensionBus({ profile });
  const recorder = new Recorder(bus);
  const spans = play(bus);
  bus.dispose();
  return { recording: recorder.recording(), spans };
}

function placed(findings: Finding[], spans: Span[]): Study['findings'] {
  return findings.map((finding) => {
    const { kind, from, to } = finding.place;
    return kind === 'time'
      ? { ...finding, from, to }
      : { ...finding, from: spans[from]!.from, to: spans[to]!.to };
  });
}

/** A first pass with one sample finds the duration, which sets how finely the second may sample. */
function traceForChart(recording: Recording): Trace {
  const { duration } = traceRecording(recording, { step: Number.MAX_SAFE_INTEGER });
  return traceRecording(recording, { step: duration / CHART_SAMPLES });
}

export function study(subject: Subject, profile: Profile): Study {
  const { kind } = subject;
  if (kind === 'recording') {
    const { recording } = subject;
    const trace = traceForChart(recording);
    const spans = trace.rooms.map(({ time, end, type, level }) => ({
      from: time,
      to: end,
      type,
      value: toValue(level),
    }));
    const edited = traceRecording(recording, { profile, step: trace.duration / CHART_SAMPLES });
    return { kind, recording, trace, spans, edited, findings: placed(lintPacing(recording), spans) };
  }
  const { recording, spans } = record(profile, (bus) =>
    kind === 'plan' ? playPlan(subject.plan, bus) : playSheet(subject.sheet, bus),
  );
  const findings = lintPacing(kind === 'plan' ? subject.plan : subject.sheet, { profile });
  const trace = traceRecording(recording, { step: spans.at(-1)!.to / CHART_SAMPLES });
  return { kind, recording, trace, spans, findings: placed(findings, spans) };
}
