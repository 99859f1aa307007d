import { computed } from '@preact/signals';
import { fieldName } from '../base/field-names.js';
import { gameProfile, isChanged, profileDocument } from '../state/profile.js';
import { contestedFields } from '../state/tuned.js';
import { game } from './games.js';
import { fileSync } from './start.js';

const MOST_NAMED = 4;

const hadFile = computed(() => game.value?.own?.hadFile);

/** Why what is tuned may not be what plays once the link is off. */
export const linkWarnings = computed((): string[] => {
  const name = fileSync.value?.report.value?.name;
  if (hadFile.value === false && isChanged.value)
    return [
      `Your game started without ${name}. To play what you tune without the link, pass the file to bus.setProfile.`,
    ];
  const fields = contestedFields(gameProfile.value, profileDocument.value.value);
  if (fields.length === 0) return [];
  const names = fields.slice(0, MOST_NAMED).map((path) => fieldName(['profile', ...path]));
  const more = fields.length > MOST_NAMED ? `, and ${fields.length - MOST_NAMED} more` : '';
  return [
    `Your game sets its own ${names.join('; ')}${more}. Without the link, what you tuned plays only if the game passes ${name} to bus.setProfile after that. Reload the game to check: this note then goes.`,
  ];
});
