import * as v from 'valibot';
import { fields, range } from '../../core/schema.js';
import { commonFields, list } from '../score/fields.js';
import type { StatedSong } from '../score/song-types.js';
import { parseKey } from '../theory/harmony.js';

export const SHORTEST_LOOP = 0.1;

/** The checks of all that can be stated of a song. */
export function songFields(): {
  [Field in keyof StatedSong]-?: v.OptionalSchema<v.GenericSchema<Required<StatedSong>[Field]>, undefined>;
} {
  const { text } = commonFields();
  const time = range(0, 3600);
  const isLongEnough = ({ start, end }: { start: number; end: number }): boolean =>
    end - start >= SHORTEST_LOOP;
  const inOrder = `an end that is at least ${SHORTEST_LOOP} s after its start`;
  const pattern = v.optional(
    v.pipe(v.string('text'), v.regex(/^[x.]{1,128}$/, 'a bar of x and ., such as "x...x..."')),
  );
  const passage = fields({
    start: time,
    end: time,
    energy: range(0, 1),
    jumps: v.optional(list(v.strictTuple([time, time], 'two times: from and to'), 0, 1024)),
    drums: v.optional(fields({ kick: pattern, snare: pattern, cymbal: pattern })),
  });
  const key = v.pipe(
    text,
    v.check((name) => !!parseKey(name), 'a key such as "D", "F# minor" or "E phrygian"'),
  );
  return {
    duration: v.optional(time),
    bpm: v.optional(v.nullable(range(20, 400))),
    firstDownbeat: v.optional(v.nullable(time)),
    beatsPerBar: v.optional(v.pipe(range(1, 32), v.multipleOf(0.25, 'whole, half or quarter beats'))),
    key: v.optional(v.nullable(key)),
    loop: v.optional(v.pipe(fields({ start: time, end: time }), v.check(isLongEnough, inOrder))),
    passages: v.optional(
      list(
        v.pipe(
          passage,
          v.check((each) => isLongEnough(each), inOrder),
        ),
        1,
        1024,
      ),
    ),
    warnings: v.optional(list(text, 0, 64)),
  };
}
