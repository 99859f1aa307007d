// Writes the JSON Schemas from the definitions that check files at run time. With --check, compares instead.
import { readFileSync, writeFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { runnerImport } from 'vite';
import { root } from './entries.mjs';

const load = async (path) => (await runnerImport(`${root}src/${path}`, { configFile: false })).module;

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

const { profileSchema } = await load('core/profile/schema.ts');
const { DEFAULT_PROFILE } = await load('core/profile/defaults.ts');
const { scoreSchema } = await load('audio/score/schema.ts');
const schemas = {
  'schemas/profile.json': profileJsonSchema(),
  'schemas/score.json': convert('tension-engine score', scoreSchema()),
};

for (const [file, schema] of Object.entries(schemas)) {
  const text = `${JSON.stringify(schema, null, 1)}\n`;
  if (!process.argv.includes('--check')) writeFileSync(root + file, text);
  else if (readFileSync(root + file, 'utf8') !== text) {
    console.error(`${file} is out of date. Run: npm run schemas`);
    process.exitCode = 1;
  }
}
