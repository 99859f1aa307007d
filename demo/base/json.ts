function indented(value: unknown, margin: string): string {
  const flat = JSON.stringify(value);
  if (typeof value !== 'object' || value === null || flat === '{}') return flat;
  const inner = `${margin}  `;
  if (!Array.isArray(value)) {
    const fields = Object.entries(value).filter(([, item]) => item !== undefined);
    return `{\n${fields.map(([key, item]) => `${inner}${JSON.stringify(key)}: ${indented(item, inner)}`).join(',\n')}\n${margin}}`;
  }
  if (!flat.includes('{')) return `[${value.map((item) => indented(item, inner)).join(', ')}]`;
  return `[\n${value.map((item) => inner + indented(item, inner)).join(',\n')}\n${margin}]`;
}

/** Indented JSON that keeps each curve on one line, so that a change to a mapping is one line of a diff. */
export function readableJson(value: unknown): string {
  return `${indented(value, '')}\n`;
}
