import * as v from 'valibot';
import { expectThat } from '../../core/errors.js';
import { fields, range } from '../../core/schema.js';
import { importScript } from '../assets/scripts.js';
import { commonFields, list, sectionRules, tempoFields, whole } from '../score/fields.js';
import type { SectionKind } from '../score/section-kind.js';
import { sectionTempo } from '../score/tempo.js';
import type { ScoreSection } from '../score/types.js';
import { parseChords, parseKey } from '../theory/harmony.js';
import { barsIn, layerForm, stemForm } from './form.js';
import type { StemsHost } from './stem-loader.js';

function stemSectionSchema(): v.GenericSchema<ScoreSection> {
  const { text, src, edge, gain, flag, fadeCurve } = commonFields();
  const bars = range(0.01, 1024);
  const beatsPerBar = v.pipe(range(0.25, 32), v.multipleOf(0.25, 'whole, half or quarter beats'));
  const layer = fields({
    src,
    bars,
    name: v.optional(text),
    variations: v.optional(list(src, 0, 32)),
    from: edge,
    to: edge,
    mood: v.optional(text),
    fadeCurve,
    gain,
    startBar: v.optional(whole(1, 1024)),
    stopBar: v.optional(whole(2, 2048)),
    once: flag,
    short: flag,
    pickupBeats: v.optional(range(0, 32)),
    tail: v.optional(v.union([v.boolean(), range(0, 600)], 'true, false or up to 600 seconds')),
    offset: v.optional(range(0, 3600)),
    channel: v.optional(v.picklist(['music', 'ambient', 'heartbeat'])),
  });
  return fields({
    bpm: range(20, 400),
    ...tempoFields(),
    beatsPerBar: v.optional(beatsPerBar),
    metreChanges: v.optional(
      v.pipe(
        list(fields({ bar: whole(1, 2048), beatsPerBar }), 0, 1024),
        v.check(
          (changes) => changes.every(({ bar }, i) => bar > (changes[i - 1]?.bar ?? 0)),
          'changes in rising order of bar',
        ),
      ),
    ),
    bars: v.optional(bars),
    introBars: v.optional(whole(0, 1023)),
    key: v.optional(
      v.pipe(
        text,
        v.check((key) => !!parseKey(key), 'a key such as "D", "F# minor" or "E phrygian"'),
      ),
    ),
    chords: v.optional(
      list(
        v.pipe(
          text,
          v.check((bar) => !!parseChords(bar), 'the chords of a bar, such as "Dm" or "Bb C7"'),
        ),
        1,
        1024,
      ),
    ),
    ...sectionRules(),
    layers: list(layer, 1, 32),
  });
}

function checkSection(section: ScoreSection, path: string): void {
  const { key, chords, introBars = 0, layers } = section;
  expectThat(key || !chords, `${path}.key`, 'a key, since the section has "chords"', key);
  const bars = section.bars ?? Math.max(...layers.map(({ startBar = 1, bars }) => startBar - 1 + bars));
  expectThat(introBars < bars, `${path}.introBars`, `fewer than the section's ${bars} bars`, introBars);
  const expectStep = (beats: number, field: string, received: unknown): void =>
    expectThat(beats >= 0.25, `${path}.${field}`, 'a loop of at least a quarter of a beat', received);
  layers.forEach((layer, i) => expectStep(layerForm(section, layer).loop, `layers[${i}].bars`, layer.bars));
  const { beats, loopStart } = stemForm(section, false);
  expectStep(beats - loopStart, 'bars', section.bars);
  const last = Math.floor(barsIn(section, beats)) + 1;
  layers.forEach(({ startBar = 1, stopBar }, i) => {
    const accepted = `a bar after its startBar and up to ${last}, where the section ends (its "bars" can make it longer)`;
    const fits = !stopBar || (stopBar > startBar && stopBar <= last);
    expectThat(fits, `${path}.layers[${i}].stopBar`, accepted, stopBar);
  });
}

/** Until a file is decoded, it is taken to be stereo and as long as its bars. */
function guessBytes(section: ScoreSection, sampleRate: number): [string, number][] {
  const { BYTES_PER_ELEMENT } = sectionTempo(section.bpm, section).changesSpeed ? Int16Array : Float32Array;
  return section.layers.flatMap((layer) => {
    const { pickup, intro, loop } = layerForm(section, layer);
    const seconds = ((pickup + intro + loop) * 60) / section.bpm;
    const bytes = seconds * sampleRate * 2 * BYTES_PER_ELEMENT;
    const takes = [layer.src, ...(layer.variations ?? [])];
    return takes.map((take): [string, number] => [JSON.stringify([take, layer.offset]), bytes]);
  });
}

export const stemsKind: SectionKind<ScoreSection, StemsHost> = {
  field: 'layers',
  schema: stemSectionSchema,
  check: checkSection,
  formOf: stemForm,
  guessBytes,
  async open(host) {
    const { StemLoader } = await importScript(() => import('./stem-loader.js'));
    return new StemLoader(host);
  },
};
