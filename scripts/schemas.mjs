// Writes the JSON Schemas from the definitions that check files at run time. With --check, compares instead.
import { toJsonSchema } from '@valibot/to-json-schema';
import { loadSource as load, writeGenerated } from './generated.mjs';

/** A profile is merged over the defaults, so a file may leave out whatever they supply. */
function withDefaults(schema, defaults) {
  if (schema.$ref || typeof defaults !== 'object' || !defaults || Array.isArray(defaults))
    return { ...schema, default: defaults };
  const { required = [], properties = {}, additionalProperties, anyOf, ...rest } = schema;
  if (anyOf)
    return {
      ...rest,
      anyOf: anyOf.map((option) => (option.type === 'object' ? withDefaults(option, defaults) : option)),
    };
  const filled = Object.entries(defaults).map(([key, value]) => [
    key,
    withDefaults(properties[key] ?? additionalProperties, value),
  ]);
  const missing = required.filter((key) => !(key in defaults));
  return {
    ...rest,
    properties: { ...properties, ...Object.fromEntries(filled) },
    ...(missing.length > 0 && { required: missing }),
    additionalProperties,
  };
}

// Rules that JSON Schema cannot state, such as the order of a curve's points, are checked at run time only.
const convert = (title, schema) => ({
  title,
  ...toJsonSchema(schema, { errorMode: 'ignore', typeMode: 'input' }),
});

/** The same schema with nothing required, as for a part that is merged over another. */
function partial(schema) {
  return JSON.parse(JSON.stringify(schema, (key, value) => (key === 'required' ? undefined : value)));
}

function profileJsonSchema() {
  const schema = convert('tension-engine profile', profileSchema());
  const { $schema: _, version: __, moods, ...parts } = schema.properties;
  moods.additionalProperties.properties.profile = { $ref: '#/definitions/overlay' };
  const overlay = partial({ type: 'object', properties: parts, additionalProperties: false });
  return { ...withDefaults(schema, DEFAULT_PROFILE), definitions: { overlay } };
}

/** The stored form of a plan or a beat sheet. The readers also take looser spellings. */
function tableSchema(title, list, maxItems, row) {
  const items = { type: 'object', ...row, additionalProperties: false };
  return {
    title,
    $schema: 'http://json-schema.org/draft-07/schema#',
    type: 'object',
    properties: {
      $schema: { type: 'string' },
      version: { const: 1 },
      [list]: { type: 'array', minItems: 1, maxItems, items },
    },
    required: [list],
    additionalProperties: false,
  };
}

const between = (minimum, maximum) => ({ type: 'number', minimum, maximum });
const textUpTo = (maxLength) => ({ type: 'string', minLength: 1, maxLength });
const orNull = (description, ...anyOf) => ({ description, anyOf: [...anyOf, { type: 'null' }] });

function planJsonSchema({ MAX_ROOMS, MAX_TYPE_LENGTH }) {
  return tableSchema('tension-engine plan', 'rooms', MAX_ROOMS, {
    properties: {
      index: { description: "The room's place in the list, from 0.", type: 'integer', minimum: 0 },
      type: { description: 'Such as COMBAT, BOSS or REST.', ...textUpTo(MAX_TYPE_LENGTH) },
      level: between(1, 5),
      value: { description: 'The level as a value. The two must agree.', ...between(0, 1) },
    },
    required: ['type', 'level'],
  });
}

function sheetJsonSchema(sheet, { LEVEL_NAMES }) {
  const [seconds, name] = [between(sheet.SHORTEST, sheet.LONGEST), textUpTo(sheet.MAX_NAME_LENGTH)];
  return tableSchema('tension-engine beat sheet', 'rows', sheet.MAX_ROWS, {
    properties: {
      type: { enum: sheet.ROW_TYPES },
      action: orNull('What the player does.', { type: 'string', maxLength: sheet.MAX_ACTION_LENGTH }),
      length: orNull('In seconds. With a trigger, only an estimate.', seconds),
      signal: orNull('The cue that is fired as the row starts.', name),
      spawnInterval: orNull('Seconds between spawns. 0 for none.', seconds, { const: 0 }),
      level: orNull("Null for the type's default.", between(1, 5), { enum: LEVEL_NAMES }),
      trigger: orNull('The row lasts until this trigger is fired.', name),
      role: orNull('Its place in kishotenketsu.', { enum: sheet.ROLES }),
    },
    required: ['type'],
    anyOf: [
      { required: ['length'], properties: { length: seconds } },
      { required: ['trigger'], properties: { trigger: name } },
    ],
  });
}

function recordingJsonSchema({ recordingSchema }) {
  const schema = convert('tension-engine recording', recordingSchema());
  const { properties } = schema;
  // The reader checks these with code of its own, which the conversion cannot see.
  const counts = { type: 'array', items: { type: 'integer', minimum: 0, maximum: 1e15 } };
  const changes = { type: 'array', items: between(-1e15, 1e15) };
  const profile = { description: 'What differs from the default profile: see profile.json.', type: 'object' };
  Object.assign(properties, { steps: counts, profile });
  for (const list of [properties.tracks, properties.moodTracks])
    Object.assign(list.items.properties, { gaps: counts, changes });
  const events = properties.events.items.oneOf;
  events.find((event) => event.properties.type.const === 'profile').properties.profile = profile;
  return schema;
}

const { profileSchema } = await load('core/profile/schema.ts');
const { DEFAULT_PROFILE } = await load('core/profile/defaults.ts');
const { scoreSchema } = await load('audio/section-kinds.ts');
const schemas = {
  'schemas/profile.json': profileJsonSchema(),
  'schemas/plan.json': planJsonSchema(await load('core/pacing/plan/rooms.ts')),
  'schemas/beat-sheet.json': sheetJsonSchema(
    await load('core/pacing/sheet/sheet.ts'),
    await load('core/levels.ts'),
  ),
  'schemas/recording.json': recordingJsonSchema(await load('core/recording/schema.ts')),
  'schemas/score.json': convert('tension-engine score', scoreSchema()),
};

writeGenerated(
  Object.fromEntries(
    Object.entries(schemas).map(([file, schema]) => [file, `${JSON.stringify(schema, null, 1)}\n`]),
  ),
  'npm run schemas',
);
