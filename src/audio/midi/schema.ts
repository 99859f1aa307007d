import * as v from 'valibot';
import { fields } from '../../core/schema.js';
import { commonFields, list, whole } from '../score/fields.js';
import type { MidiLayer } from '../score/midi-types.js';

/** The shape of a MIDI section's `layers`. */
export function midiLayersSchema(): v.GenericSchema<MidiLayer[]> {
  const { text, edge, gain, fadeCurve } = commonFields();
  const track = v.union([text, whole(1, 256)]);
  const layer = fields({
    track: v.union([track, list(track, 1, 256)], "a track's name, its number from 1, or a list of those"),
    instrument: v.optional(v.union([text, whole(0, 127)], 'a name, or a General MIDI program from 0 to 127')),
    role: v.optional(v.picklist(['tune', 'bass', 'chords', 'figure', 'percussion', 'drums'])),
    from: edge,
    to: edge,
    mood: v.optional(text),
    fadeCurve,
    gain,
  });
  return list(layer, 0, 256);
}
