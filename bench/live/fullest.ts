import type { Style } from 'tension-engine/audio';
import { type BarPlan, planBar } from '../../src/audio/composer/bar-plan.js';
import { formFor, type Passage, STANDARD_FORMS } from '../../src/audio/form/index.js';
import { type BuiltInStyle, loadBuiltInStyle } from '../../src/audio/styles/built-in/index.js';
import type { FullStyle } from '../../src/audio/styles/index.js';

/** Seconds, at 160 BPM. */
const SIXTEENTH = 15 / 160;
const BARS = 32;

/** Roughly how many notes sound at once, on average, while a passage repeats at level 5. */
function polyphonyOf(whole: FullStyle, passage: Passage): number {
  const style = { ...whole, form: { 5: [passage] } };
  let plan: BarPlan | undefined;
  let seconds = 0;
  for (let bar = 0; bar < BARS; bar++) {
    plan = planBar(plan, bar, { style, seed: 0, key: 2, level: 5, roomType: '', faint: [] });
    for (const { instrument, length } of plan.notes) {
      const { loop, release, duration } = style.instruments[instrument]!;
      const held = length * SIXTEENTH + (release ?? 0);
      seconds += loop ? held : release ? Math.min(held, duration) : duration;
    }
  }
  return seconds / (BARS * 16 * SIXTEENTH);
}

/** A built-in style that never leaves the passage of level 5 in which the most notes sound at once. */
export async function heldAtFullest(name: BuiltInStyle): Promise<Style> {
  const style = await loadBuiltInStyle(name);
  const [fullest] = formFor(style.form ?? STANDARD_FORMS, 5)
    .map((passage) => ({ passage, notes: polyphonyOf(style, passage) }))
    .sort((a, b) => b.notes - a.notes);
  return { extends: name, form: { 5: [fullest!.passage] } };
}
