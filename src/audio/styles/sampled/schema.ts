import * as v from 'valibot';
import { fields, range } from '../../../core/schema.js';
import { commonFields, list, whole } from '../../score/fields.js';
import type { Instrument } from '../types.js';
import { parseNote } from './notes.js';
import type { ScoreInstrument } from '../../score/instrument-types.js';

/** The shape of an instrument's `urls`. */
function urlsSchema(): v.GenericSchema<ScoreInstrument['urls']> {
  const note = v.pipe(
    v.string(),
    v.check((name) => parseNote(name) !== undefined, 'a note such as "C4", "F#3" or 60'),
  );
  const accepted = 'files for 1 to 128 notes';
  return v.pipe(
    v.record(note, commonFields().src, accepted),
    v.minEntries(1, accepted),
    v.maxEntries(128, accepted),
  );
}

/** The fields by which a style's instrument is played from files in place of a patch. */
export function sampledFields(): v.ObjectEntries {
  const number = v.optional(whole(0, 127));
  return {
    urls: v.optional(urlsSchema()),
    baseUrl: v.optional(v.string('text')),
    program: number,
    bank: number,
    drum: number,
  };
}

export function isSampled({ urls, program, drum }: Partial<Instrument>): boolean {
  return (urls ?? program ?? drum) !== undefined;
}

export function scoreInstrumentSchema(): v.GenericSchema<ScoreInstrument> {
  return fields({
    urls: urlsSchema(),
    baseUrl: v.optional(v.string('text')),
    attack: v.optional(range(0, 30)),
    release: v.optional(range(0, 30)),
    volume: v.optional(range(-60, 24)),
    programs: v.optional(list(whole(0, 127), 0, 128)),
  });
}
