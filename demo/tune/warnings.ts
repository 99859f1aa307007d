import { gsap } from 'gsap';
import { parseProfile, type Profile } from 'tension-engine';
import { type Path, profileRoots, valueAt } from '../base/path.js';
import { STYLES } from '../state/styles.js';
import { fieldName } from '../base/field-names.js';

const SOUNDS = Object.keys(parseProfile().audio.stingers);
const ANY_OF = new Intl.ListFormat('en', { type: 'disjunction' });

function isEase(name: string): boolean {
  try {
    return typeof gsap.parseEase(name) === 'function';
  } catch {
    return false;
  }
}

/**
 * What a valid profile holds that is probably a mistake. None can be refused, since a game may bring its own styles,
 * sounds and eases.
 */
export function profileWarnings(profile: Profile): string[] {
  const warnings: string[] = [];
  /** Looks at each place that the pattern matches, where `*` is any key. */
  const check = (path: Path, faultOf: (value: never) => string | false): void => {
    const wild = path.indexOf('*');
    if (wild >= 0) {
      for (const key of Object.keys(valueAt(profile, path.slice(0, wild)) ?? {}))
        if (key !== '*') check(path.with(wild, key), faultOf);
      return;
    }
    const value = valueAt(profile, path);
    const fault = value != null && faultOf(value as never);
    if (fault) warnings.push(`${fieldName(['profile', ...path])}: ${JSON.stringify(value)} ${fault}`);
  };
  const builtIn = (names: readonly string[]) => (name: string) =>
    !names.includes(name) && `is not ${ANY_OF.format(names)}. It plays only in a game that adds it.`;
  const ease = (name: string): string | false => !isEase(name) && 'is not an ease that GSAP knows.';

  for (const root of profileRoots(profile)) {
    check([...root, 'audio', 'style'], builtIn(STYLES));
    check([...root, 'audio', 'stingers', '*', 'sound'], builtIn(SOUNDS));
    check([...root, 'visual', 'flash', 'ease'], ease);
    check([...root, 'visual', 'cues', '*', 'ease'], ease);
    check(
      [...root, 'mechanics', '*', 'enemies', '*'],
      (amount: number) => !Number.isInteger(amount) && 'is not a whole number.',
    );
  }
  return warnings;
}
