import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { type Score, parseScore } from 'tension-engine/audio';
import { count } from '../base/format.js';
import { readableJson } from '../base/json.js';
import { openDocument } from './document.js';
import { loadFile, sweepFiles } from './files.js';
import { showProblem } from './messages.js';
import { type Draft, type DraftFile, EMPTY_DRAFT, playablePart, sourcesOf } from './score-draft.js';

export const SCORE_CHOICES = {
  'built-in': 'Built in',
  song: 'Example song',
  theme: 'Example MIDI',
  stems: 'Example stems',
  own: 'Your music',
} as const;
export type ScoreChoice = keyof typeof SCORE_CHOICES;

/** The visitor's own score, any edits to the examples, and which of them plays. */
export interface Scores {
  playing: ScoreChoice;
  drafts: Partial<Record<ScoreChoice, Draft>>;
}

/** A score as `loadScore` and `renderAudio` take it. */
export interface RecordedScore {
  score: Score;
  files: Record<string, Blob>;
}

const EXAMPLE_ID = 'example:';

function readScores({ playing, drafts }: Scores): Scores {
  if (!Object.hasOwn(SCORE_CHOICES, playing)) throw new TypeError(`unknown score ${JSON.stringify(playing)}`);
  const checked = Object.entries(drafts).map(([choice, { score, files }]) => {
    if (Object.values(files).some(({ id }) => typeof id !== 'string'))
      throw new TypeError('a file has no id');
    return [choice, { score: parseScore(score), files }];
  });
  return { playing, drafts: Object.fromEntries(checked) };
}

function describeScores({ playing, drafts }: Scores): string {
  const sections = Object.keys(drafts[playing]?.score.sections ?? {}).length;
  return SCORE_CHOICES[playing] + (sections > 0 ? `, ${count(sections, 'section')}` : '');
}

export const scoreDocument = openDocument<Scores>({
  key: 'score',
  title: 'score',
  initial: { playing: 'built-in', drafts: {} },
  read: readScores,
  describe: describeScores,
  toFile: ({ playing, drafts }) => ({
    name: 'score.json',
    text: readableJson((drafts[playing] ?? drafts.own ?? EMPTY_DRAFT).score),
  }),
});
sweepFiles('score', scoreDocument);

const downloads = new Map<string, Promise<Blob>>();

function download(address: string): Promise<Blob> {
  const get = async (): Promise<Blob> => {
    const response = await fetch(address).catch(() => undefined);
    if (response?.ok) return response.blob();
    downloads.delete(address);
    throw new Error(`Could not load ${address} (${response ? `HTTP ${response.status}` : 'no answer'})`);
  };
  if (!downloads.has(address)) downloads.set(address, get());
  return downloads.get(address)!;
}

export function blobOf({ id }: DraftFile): Promise<Blob | undefined> {
  return id.startsWith(EXAMPLE_ID) ? download(id.slice(EXAMPLE_ID.length)) : loadFile(id);
}

function exampleDraft(score: Score, folder: string): Draft {
  const paths = sourcesOf(score).flat();
  return {
    score,
    files: Object.fromEntries(paths.map((path) => [path, { id: EXAMPLE_ID + folder + path }])),
  };
}

/** What each choice holds until it is edited. The example stems are added once they have been fetched. */
const shipped = signal<Scores['drafts']>({
  own: EMPTY_DRAFT,
  song: exampleDraft({ version: 1, sections: { adventure: { song: 'song.mp3', arrange: true } } }, ''),
  theme: exampleDraft({ version: 1, sections: { theme: { midi: 'theme.mid', arrange: true } } }, ''),
});

export function draftOf({ playing, drafts }: Scores): Draft | undefined {
  return drafts[playing] ?? shipped.value[playing];
}

/** The score in the editor. Undefined for the built-in music, and while an example is being fetched. */
export const draft = computed(() => draftOf(scoreDocument.value.value));

async function gather(chosen: Draft | undefined, playing: ScoreChoice): Promise<RecordedScore | null> {
  if (!chosen && playing === 'stems') {
    const stems = exampleDraft(parseScore(await (await download('score/score.json')).text()), 'score/');
    shipped.value = { ...shipped.peek(), stems };
    return gather(stems, playing);
  }
  if (!chosen) return null;
  const entries = await Promise.all(
    Object.entries(chosen.files).map(async ([path, file]) => [path, await blobOf(file)] as const),
  );
  const files = Object.fromEntries(entries.filter(([, blob]) => blob)) as Record<string, Blob>;
  return { score: playablePart(chosen.score, (path) => Object.hasOwn(files, path)), files };
}

/** The chosen score as it stands now, once its files have been read. Null is the built-in music. */
export async function chosenScore(): Promise<RecordedScore | null> {
  const gathered = await gather(draft.peek(), scoreDocument.value.peek().playing);
  return gathered && Object.keys(gathered.score.sections).length > 0 ? gathered : null;
}

const gathered = signal<RecordedScore | null>(null);
const missing = signal<readonly string[]>([]);

/** The chosen score, which every view plays, a moment after each change. Null is the built-in music. */
export const recordedScore: ReadonlySignal<RecordedScore | null> = gathered;
/** The files that it names but does not have. */
export const missingFiles: ReadonlySignal<readonly string[]> = missing;

effect(() => {
  const [chosen, { playing }] = [draft.value, scoreDocument.value.value];
  let latest = true;
  gather(chosen, playing).then(
    (result) => {
      if (!latest) return;
      gathered.value = result && Object.keys(result.score.sections).length > 0 ? result : null;
      missing.value = sourcesOf((chosen ?? EMPTY_DRAFT).score)
        .filter((paths) => !paths.some((path) => Object.hasOwn(result!.files, path)))
        .map(([path]) => path!);
    },
    (error: unknown) => latest && showProblem('The score could not be loaded', error),
  );
  return () => void (latest = false);
});
