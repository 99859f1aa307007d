import {
  packRecording,
  parsePacingFile,
  type Profile,
  Recorder,
  type Recording,
  simulatePacing,
  type SimulationOptions,
  type SimulationReport,
} from 'tension-engine';
import { study, type Study, type Subject } from './study.js';

export type SimulatedPlan = NonNullable<SimulationOptions['plan']>;
export type PlayerName = 'weak' | 'average' | 'strong';

/** Each room is drawn, auditioned and simulated. The command has no such limit. */
export const MOST_ROOMS = 500;

function read({ bytes }: { bytes: Uint8Array }): Subject {
  const subject = parsePacingFile(bytes);
  const length =
    subject.kind === 'plan'
      ? subject.plan.length
      : subject.kind === 'beat-sheet'
        ? subject.sheet.rows.length
        : 0;
  if (length <= MOST_ROOMS) return subject;
  throw new RangeError(
    `expected at most ${MOST_ROOMS} rooms or rows, received ${length}. The tension-engine command lints longer ones.`,
  );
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
  pack: (recording: Recording): Uint8Array<ArrayBuffer> => new Uint8Array(packRecording(recording)),
  simulate,
  recordSimulatedRun,
  study: ({ subject, profile }: { subject: Subject; profile: Profile }): Study => study(subject, profile),
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
export type Reply = { progress: number } | { result: unknown } | { problem: string };
