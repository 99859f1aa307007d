import { computed, signal } from '@preact/signals';
import { type Score, parseScore } from 'tension-engine/audio';
import { showProblem } from '../../state/messages.js';
import { type Path, valueAt, withValueAt } from '../../base/path.js';
import { type Draft, isStems, sourcesOf } from '../../state/score-draft.js';
import { draft, draftOf, recordedScore, type Scores, scoreDocument } from '../../state/score.js';
import { fieldName } from '../../base/field-names.js';
import { withOnlySection } from './edits.js';
import { refitted } from './stems.js';

/** The name of the section that was last opened in the editor. */
export const chosenSection = signal<string | undefined>(undefined);
/** Plays the open section at every level, whatever the score's rules say. For listening only. */
export const playsSectionAlone = signal(false);

export const openSection = computed(() => {
  const names = Object.keys(draft.value?.score.sections ?? {});
  return names.find((name) => name === chosenSection.value) ?? names[0];
});

/** What Tune plays. */
export const heardScore = computed(() => {
  const recorded = recordedScore.value;
  const name = playsSectionAlone.value ? openSection.value : undefined;
  if (!recorded || name === undefined || !Object.hasOwn(recorded.score.sections, name)) return recorded;
  return { ...recorded, score: withOnlySection(recorded.score, name) };
});

/** The scores with the chosen one replaced. Throws if the engine would refuse it. Files that it no longer uses go. */
export function withDraft(scores: Scores, next: Draft): Scores {
  const score = parseScore(JSON.stringify(next.score));
  const used = new Set(sourcesOf(score).flat());
  const files = Object.fromEntries(Object.entries(next.files).filter(([path]) => used.has(path)));
  return { ...scores, drafts: { ...scores.drafts, [scores.playing]: { score, files } } };
}

/** Changes the score at once. The sound catches up by itself, so no later edit or export has to wait for it. */
export function changeDraft(label: string, change: (before: Draft) => Draft, gesture?: string): boolean {
  try {
    scoreDocument.edit(label, (scores) => withDraft(scores, change(draftOf(scores)!)), gesture);
    return true;
  } catch (error) {
    showProblem('That change was not made', error);
    return false;
  }
}

export function changeScore(label: string, change: (before: Score) => unknown, gesture?: string): boolean {
  return changeDraft(label, ({ score, files }) => ({ score: change(score) as Score, files }), gesture);
}

/** Changes one place in the score. Undefined takes a field away. */
export function editScore(path: Path, value: unknown): boolean {
  return changeDraft(`Changed ${fieldName(['score', ...path])}`, ({ score, files }) => {
    const next = withValueAt(score, path, value) as Score;
    const place = path.slice(0, 2);
    const before = path[0] === 'sections' ? score.sections[path[1]!] : undefined;
    if (!before || !isStems(before)) return { score: next, files };
    const after = refitted(before, valueAt(next, place) as typeof before, files);
    return { score: withValueAt(next, place, after) as Score, files };
  });
}
