import {
  packRecording,
  parseBeatSheet,
  parsePacingFile,
  type Profile,
  Recorder,
  type Recording,
  simulatePacing,
  type SimulationOptions,
  type SimulationReport,
} from 'tension-engine';
import { type SheetSubject, study, type Study, type Subject } from './study.js';

export type SimulatedPlan = NonNullable<SimulationOptions['plan']>;
export type PlayerName = 'weak' | 'average' | 'strong';

/** Each room is drawn, auditioned and simulated. The command has no such limit. */
export const MOST_ROOMS = 500;

function expectFew(length: number): void {
  if (length <= MOST_ROOMS) return;
  throw new RangeError(
    `expected at most ${MOST_ROOMS} rooms or rows, received ${length}. The tension-engine command lints longer ones.`,
  );
}

/** A beat sheet comes back as its text, which is what the page keeps and edits. */
function read({
  contents,
}: {
  contents: Uint8Array | string;
}): Exclude<Subject, SheetSubject> | { kind: 'beat-sheet'; text: string } {
  let text = '';
  const file = parsePacingFile(contents, { onRead: (table) => (text = table.text!) });
  if (file.kind === 'plan') expectFew(file.plan.length);
  if (file.kind !== 'beat-sheet') return file;
  expectFew(file.sheet.rows.length);
  return { kind: file.kind, text };
}

function readSheet({ text }: { text: string }): SheetSubject {
  let rowNumbers: number[] = [];
  const sheet = parseBeatSheet(text, { onRead: (table) => ({ rowNumbers } = table) });
  expectFew(sheet.rows.length);
  return { kind: 'beat-sheet', sheet, rowNumbers };
}

function simulate(
  options: { plan: SimulatedPlan; profile: Profile; runs: number },
  onProgress: (share: number) => void,
): SimulationReport {
  return simulatePacing({ ...options, onProgress: ({ done, total }) => onProgress(done / total) });
}

function recordSimulatedRun({ player, ...options }: SimulationOptions & { player: PlayerName }): Recording {
  let recorder: Recorder | undefined;
  simulatePacing({
    ...options,
    runs: 1,
    players: [player],
    onRun: (bus) => void (recorder = new Recorder(bus)),
  });
  return recorder!.recording();
}

/** All the work that may take longer than a frame. It runs in the worker. */
export const JOBS = {
  read,
  readSheet,
  pack: (recording: Recording): Uint8Array<ArrayBuffer> => new Uint8Array(packRecording(recording)),
  simulate,
  recordSimulatedRun,
  study: ({ subject, profile }: { subject: Subject; profile: Profile }): Study => study(subject, profile),
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
export type Reply = { progress: number } | { result: unknown } | { problem: Pick<Error, 'name' | 'message'> };
