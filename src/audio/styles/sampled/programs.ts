import { importScript } from '../../assets/scripts.js';
import type { Assets, AssetSource } from '../../assets/types.js';
import type { SampledInstrument } from '../../sampler/types.js';
import type { ProgramRequest } from './soundfont/types.js';

/** One program of an SF2 or SF3 file. The file and the code that reads it are fetched side by side. */
export async function loadProgram(
  src: AssetSource,
  request: ProgramRequest,
  assets: Assets,
): Promise<SampledInstrument> {
  const reader = importScript(() => import('./soundfont/open.js'));
  const open = assets.share(`soundFont ${JSON.stringify(src)}`, () =>
    assets.readBlob(src, async (file, path) => (await reader).openBank(file, path)),
  );
  const [{ readProgram }, bank] = await Promise.all([reader, open]);
  return readProgram(bank, request, assets);
}
