import { messageOf } from '../../../../core/errors.js';
import type { Assets } from '../../../assets/types.js';
import type { Sample, SampledInstrument, Zone } from '../../../sampler/types.js';
import { JobRunner } from '../../../worker/job-runner.js';
import source from './bank.jobs.js?jobs';
import type { ProgramRequest, SampleCut } from './types.js';
import { voicingOf } from './voicing.js';

/** A SoundFont that the worker has read. It holds the worker, and the whole file there, until it is disposed. */
export interface OpenBank {
  readonly id: number;
  readonly path: string;
  dispose(): void;
}

type BankAssets = Pick<Assets, 'signal' | 'share' | 'reserve' | 'warn'>;

const jobs = /* @__PURE__ */ new JobRunner(source, () => import('./bank.jobs.js'));
let lastId = 0;

export async function openBank(file: Blob, path: string): Promise<OpenBank> {
  const id = ++lastId;
  const release = jobs.hold();
  try {
    await jobs.run('open', { id, file });
  } catch (error) {
    release();
    throw error;
  }
  return { id, path, dispose: () => void jobs.run('close', id).then(release, release) };
}

function loadSample({ id, path }: OpenBank, cut: SampleCut, assets: BankAssets): Promise<Sample> {
  const reserve = (): (() => void) => {
    try {
      return assets.reserve(cut.bytes);
    } catch (cause) {
      throw new Error(`Could not load ${path} (${messageOf(cause)})`, { cause });
    }
  };
  const decode = async (): Promise<Sample> => {
    const done = reserve();
    const { sample, damaged } = await jobs
      .run('sample', { id, cut }, { signal: assets.signal })
      .finally(done);
    if (damaged !== undefined) assets.warn(`${path} has a silent or damaged sample: ${damaged}.`);
    return sample;
  };
  return assets.share(`${path} ${JSON.stringify(cut)}`, decode, ({ frames }) => frames.byteLength);
}

/** Only the samples that the notes reach are decoded. */
export async function readProgram(
  bank: OpenBank,
  { program, bank: number, isDrums, notes }: ProgramRequest,
  assets: BankAssets,
): Promise<SampledInstrument> {
  // A file's notes are many, and carry more than the worker needs.
  const distinct = new Map(notes.map(({ pitch, velocity }) => [`${pitch} ${velocity}`, { pitch, velocity }]));
  const request = { program, bank: number, isDrums, notes: [...distinct.values()] };
  const { standIn, zones } = await jobs.run('program', { id: bank.id, request }, { signal: assets.signal });
  if (standIn !== undefined)
    assets.warn(
      `${bank.path} has no ${isDrums ? 'drums' : `program ${program}`}, so "${standIn}" plays instead.`,
    );
  const loading = zones.map(async ({ voice, key, velocities }): Promise<Zone> => {
    const sample = await loadSample(bank, voice.cut, assets);
    return {
      sample,
      root: key,
      keys: [key, key],
      velocities,
      atVelocity: (velocity) => voicingOf(voice, key, velocity),
    };
  });
  return { zones: await Promise.all(loading) };
}
