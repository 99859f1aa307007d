import * as v from 'valibot';
import { expectThat, messageOf } from '../../core/errors.js';
import { validate } from '../../core/schema.js';
import { importScript } from '../assets/scripts.js';
import { midiLayersSchema } from './schema.js';
import type { MidiOptions } from '../score/midi-types.js';
import type { MidiDescription } from './description.js';

/**
 * Reads a MIDI file without playing it: its bars, its chords, and each track's role and entry level. Pass the section
 * as `options` to see the effect of its `arrange` and `layers`. It needs no browser.
 */
export async function describeMidi(
  file: Blob | ArrayBuffer | Uint8Array,
  options: MidiOptions = {},
): Promise<MidiDescription> {
  const isFile = file instanceof Blob || file instanceof ArrayBuffer || file instanceof Uint8Array;
  expectThat(isFile, 'describeMidi: file', 'a File, a Blob or bytes', file);
  const shape = v.object({ arrange: v.optional(v.boolean()), layers: v.optional(midiLayersSchema()) });
  const checked = validate(shape, options, 'describeMidi: options');
  const { midiJobs } = await importScript(() => import('./on-demand.js'));
  const bytes = await new Blob([file as BlobPart]).arrayBuffer();
  try {
    return await midiJobs.run('describe', { ...checked, bytes });
  } catch (cause) {
    throw new Error(
      `Could not read ${'name' in file ? String(file.name) : 'the file'} (${messageOf(cause)})`,
      { cause },
    );
  }
}
