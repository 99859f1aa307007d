import * as v from 'valibot';
import { fields } from '../../core/schema.js';
import { importScript } from '../assets/scripts.js';
import { commonFields, sectionRules, tempoFields } from '../score/fields.js';
import type { SectionKind } from '../score/section-kind.js';
import type { ScoreMidiSection } from '../score/types.js';
import { scoreInstrumentSchema } from '../styles/sampled/schema.js';
import type { MidiHost } from './play/section.js';
import { midiLayersSchema } from './schema.js';

/** True if a file's first twelve bytes are those of a MIDI file, plain or in a RIFF wrapper. */
export function isMidi(head: Uint8Array): boolean {
  return /^(MThd|RIFF[^]{4}RMID)/.test(String.fromCharCode(...head.subarray(0, 12)));
}

export const midiKind: SectionKind<ScoreMidiSection, MidiHost> = {
  field: 'midi',
  recognises: isMidi,
  schema() {
    const { src, flag } = commonFields();
    const { tempo, follow } = tempoFields();
    return fields({
      midi: src,
      arrange: flag,
      tempo,
      follow: v.optional(
        v.union([v.literal(true), follow.wrapped], 'true, or two ratios of its own tempo from 0.5 to 2'),
      ),
      layers: v.optional(midiLayersSchema()),
      ...sectionRules(),
    });
  },
  scoreFields() {
    const { text, src } = commonFields();
    return { soundFont: v.optional(src), instruments: v.optional(v.record(text, scoreInstrumentSchema())) };
  },
  async open(host) {
    const { MidiSection } = await importScript(() => import('./on-demand.js'));
    return { load: ({ spec, score, assets }) => MidiSection.load(host, spec, score, assets) };
  },
};
