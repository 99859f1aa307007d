import { importScript } from '../../assets/scripts.js';
import type { SampledInstrument } from '../../sampler/types.js';
import type { ScoreSource } from '../../score/types.js';
import type { InstrumentLoader } from './sampled.js';
import type { ProgramRequest } from './soundfont.js';

/** One program of an SF2 or SF3 file. The file and the library that reads it are fetched side by side. */
export async function loadProgram(
  src: ScoreSource,
  request: ProgramRequest,
  loader: InstrumentLoader,
): Promise<SampledInstrument> {
  const library = importScript(() => import('./soundfont.js'));
  const open = loader.share(`soundFont ${JSON.stringify(src)}`, () =>
    loader.read(src, async (bytes, path) => (await library).openBank(bytes, path)),
  );
  const [{ readProgram }, bank] = await Promise.all([library, open]);
  return readProgram(bank, request, loader);
}
