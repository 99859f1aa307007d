import {
  type BeatSheet,
  BeatSheetPlayer,
  type Finding,
  lintPacing,
  parseProfile,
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

export interface SheetSubject {
  kind: 'beat-sheet';
  sheet: BeatSheet;
  /** Where each row stands in the sheet's text, as the reader's errors count. */
  rowNumbers: number[];
}

export type Subject =
  | { kind: 'plan'; plan: PlannedRoom[] }
  | SheetSubject
  | { kind: 'recording'; recording: Recording };

/** A room or a row, on the time axis. */
export interface TimelineSpan {
  /** What it is called on screen: a room's index, or a row's number in its sheet. */
  number: number;
  from: Seconds;
  to: Seconds;
  type: string;
  value: number;
}

/** Plans and sheets are played through a bus and recorded, so that one player, chart and export serve all three. */
export interface Study {
  kind: Subject['kind'];
  subject: Subject;
  recording: Recording;
  trace: Trace;
  spans: TimelineSpan[];
  findings: (Finding & { from: Seconds; to: Seconds })[];
  /** For a recording: the same inputs under the edited profile. */
  edited?: Pick<Study, 'trace' | 'findings'> & { profile: Profile };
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

function playPlan(plan: PlannedRoom[], bus: TensionBus): TimelineSpan[] {
  return plan.map(({ level, type }, i) => {
    bus.setTension(level, type);
    hold(bus, ROOM_SECONDS, plan.length * ROOM_SECONDS);
    return { number: i, from: i * ROOM_SECONDS, to: (i + 1) * ROOM_SECONDS, type, value: toValue(level) };
  });
}

function playSheet({ sheet, rowNumbers }: SheetSubject, bus: TensionBus): TimelineSpan[] {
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
    return { number: rowNumbers[i]!, from: time, to: (time += length), type, value: toValue(levels[i]!) };
  });
}

function record(
  profile: Profile,
  play: (bus: TensionBus) => TimelineSpan[],
): { recording: Recording; spans: TimelineSpan[] } {
  const bus = new TensionBus({ profile });
  const recorder = new Recorder(bus);
  const spans = play(bus);
  bus.dispose();
  return { recording: recorder.recording(), spans };
}

function placed(findings: Finding[], spans: TimelineSpan[]): Study['findings'] {
  return findings.map((finding) => {
    const { kind, from, to } = finding.place;
    if (kind === 'time') return { ...finding, from, to };
    const [first, last] = [spans[from]!, spans[to]!];
    const label = first === last ? `${kind} ${first.number}` : `${kind}s ${first.number}-${last.number}`;
    return { ...finding, place: { ...finding.place, label }, from: first.from, to: last.to };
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
    const spans = trace.rooms.map(({ time, end, type, level }, number) => ({
      number,
      from: time,
      to: end,
      type,
      value: toValue(level),
    }));
    // The moods that a game turns on are its own, and the edited profile may know nothing of them.
    const whole = { ...profile, moods: { ...parseProfile(recording.profile).moods, ...profile.moods } };
    const edited = {
      profile: whole,
      trace: traceRecording(recording, { profile: whole, step: trace.duration / CHART_SAMPLES }),
      findings: placed(lintPacing(recording, { profile: whole }), spans),
    };
    return { kind, subject, recording, trace, spans, edited, findings: placed(lintPacing(recording), spans) };
  }
  const { recording, spans } = record(profile, (bus) =>
    kind === 'plan' ? playPlan(subject.plan, bus) : playSheet(subject, bus),
  );
  const findings = lintPacing(kind === 'plan' ? subject.plan : subject.sheet, { profile });
  const trace = traceRecording(recording, { step: spans.at(-1)!.to / CHART_SAMPLES });
  return { kind, subject, recording, trace, spans, findings: placed(findings, spans) };
}
