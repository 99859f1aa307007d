import { strToU8, zipSync } from 'fflate';
import type { ProfileInput } from 'tension-engine';
import { renderBank } from '../../../src/bank/index.js';
import type { RecordedScore } from '../../state/score.js';

const ADD_ON = import.meta.glob<string>('../../../godot/addons/**/*.{gd,gdshader,cfg,json}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The add-on and a bank, laid out as they stand in a Godot project. */
export async function zipForGodot(
  profile: ProfileInput,
  score: RecordedScore | null,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const bank = await renderBank(profile, { ...score, signal }, onProgress);
  const addOn = Object.entries(ADD_ON).map(([path, text]) => [path.slice(path.indexOf('addons/')), strToU8(text)]);
  // Ogg files do not shrink.
  return zipSync({ ...Object.fromEntries(addOn), tension_bank: bank }, { level: 0 });
}
