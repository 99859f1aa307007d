import * as v from 'valibot';
import { expectThat } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import { childPath, validate } from '../../core/schema.js';
import { BUILT_IN_STYLES, type BuiltInStyle, instrumentNamesOf, loadBuiltInStyle } from './built-in/index.js';
import { type CheckedStyle, extend } from './extend.js';
import { isSampled } from './sampled/schema.js';
import { instrumentSchema, musicSchema } from './schema.js';
import type { FullStyle, Instrument, Style } from './types.js';

/** A style that may still have to be downloaded. */
export interface StyleSource {
  readonly instrumentNames: readonly string[];
  load(): Promise<FullStyle>;
}

/** Spreading would make something of text or a number, and the schema would never see the mistake. */
function fieldsOf<Fields extends object>(input: Fields | undefined, path: string): Fields {
  expectThat(input === undefined || isRecord(input), path, 'an object', input);
  return input ?? ({} as Fields);
}

/** Needs only the names of the built-in instruments, so a mistake throws before anything is downloaded. */
function check(style: Style, path: string): CheckedStyle {
  const { extends: named = 'dungeon', instruments: own, ...music } = fieldsOf(style, path);
  const parent = validate(v.picklist(BUILT_IN_STYLES), named, `${path}.extends`);
  const builtIn = instrumentNamesOf(parent);
  const instruments: Record<string, Partial<Instrument>> = {};
  for (const [name, changes] of Object.entries(fieldsOf(own, `${path}.instruments`))) {
    const where = childPath(`${path}.instruments`, name);
    const given = fieldsOf(changes, where);
    const needsSoundFont = given.program !== undefined || given.drum !== undefined;
    expectThat(
      music.soundFont || !needsSoundFont,
      `${path}.soundFont`,
      `a file for ${where}`,
      music.soundFont,
    );
    const inherits = builtIn.includes(name);
    // A sampled instrument is never rendered, so it need not say how.
    const filled = isSampled(given) && !inherits ? { patch() {}, duration: 1, ...given } : given;
    instruments[name] = validate(instrumentSchema(inherits), filled, where) as Partial<Instrument>;
  }
  for (const field of ['ambience', 'stingers', 'chordStingers'] as const)
    fieldsOf(music[field], `${path}.${field}`);
  const names = [...new Set([...builtIn, ...Object.keys(instruments)])];
  return { parent, instruments, names, music: validate(musicSchema(names), music, path) as Style };
}

function builtInSource(name: BuiltInStyle): StyleSource {
  return { instrumentNames: instrumentNamesOf(name), load: () => loadBuiltInStyle(name) };
}

function ownSource(style: CheckedStyle): StyleSource {
  return {
    instrumentNames: style.names,
    load: async () => extend(await loadBuiltInStyle(style.parent), style),
  };
}

/** The built-in styles and the user's own, by name. Throws on a mistake, with the path to it. */
export function resolveStyles(own: Record<string, Style> = {}): Map<string, StyleSource> {
  const styles = new Map<string, StyleSource>(BUILT_IN_STYLES.map((name) => [name, builtInSource(name)]));
  for (const [name, style] of Object.entries(fieldsOf(own, 'styles')))
    styles.set(name, ownSource(check(style, childPath('styles', name))));
  return styles;
}
