import * as v from 'valibot';
import { fields } from '../../core/schema.js';
import { importScript } from '../assets/scripts.js';
import { commonFields, sectionRules } from '../score/fields.js';
import type { SectionKind } from '../score/section-kind.js';
import type { ScoreMidiSection } from '../score/types.js';
import { scoreInstrumentSchema } from '../styles/sampled/schema.js';
import type { MidiHost } from './play/section.js';
import { midiLayersSchema } from './schema.js';

export const midiKind: SectionKind<ScoreMidiSection, MidiHost> = {
  field: 'midi',
  schema() {
    const { src, flag } = commonFields();
    return fields({ midi: src, arrange: flag, layers: v.optional(midiLayersSchema()), ...sectionRules() });
  },
  scoreFields() {
    const { text, src } = commonFields();
    return { soundFont: v.optional(src), instruments: v.optional(v.record(text, scoreInstrumentSchema())) };
  },
  async open(host) {
    const { MidiSection } = await importScript(() => import('./play/section.js'));
    return { load: ({ spec, score, assets }) => MidiSection.load(host, spec, score, assets) };
  },
};
