import { fields } from '../../core/schema.js';
import { importScript } from '../assets/scripts.js';
import { commonFields, sectionRules, tempoFields } from '../score/fields.js';
import type { SectionKind } from '../score/section-kind.js';
import type { ScoreSongSection } from '../score/types.js';
import { songFields } from './schema.js';
import type { SongHost } from './song-loader.js';

export const songKind: SectionKind<ScoreSongSection, SongHost> = {
  field: 'song',
  heldOnlyInUse: true,
  schema() {
    const { src, flag } = commonFields();
    return fields({ song: src, arrange: flag, ...songFields(), ...tempoFields(), ...sectionRules() });
  },
  isBare: ({ arrange }) => !arrange,
  async open(host) {
    const { SongLoader } = await importScript(() => import('./song-loader.js'));
    return new SongLoader(host);
  },
};
