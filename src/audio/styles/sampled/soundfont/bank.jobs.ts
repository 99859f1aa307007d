import { moving } from '../../../worker/job.js';
import type { Steps } from '../../../worker/slices.js';
import { programOf, readBank, sampleOf } from './bank.js';
import type { BankProgram, ProgramRequest, SampleCut } from './types.js';

const banks = new Map<number, Awaited<ReturnType<typeof readBank>>>();

export async function open({ id, file }: { id: number; file: Blob }): Promise<void> {
  banks.set(id, await readBank(file));
}

export function program({ id, request }: { id: number; request: ProgramRequest }): Steps<BankProgram> {
  return programOf(banks.get(id)!, request);
}

export function sample({ id, cut }: { id: number; cut: SampleCut }): ReturnType<typeof sampleOf> {
  const decoded = sampleOf(banks.get(id)!, cut);
  return moving(decoded, [decoded.sample.frames]);
}

export function close(id: number): void {
  banks.delete(id);
}
