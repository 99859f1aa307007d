import {
  barsOf,
  begin,
  changeLevel,
  formFor,
  type Forms,
  nextBar,
  type Progress,
  STANDARD_FORMS,
} from '../form/index.js';
import { arrangementFor, type FullStyle } from '../styles/index.js';
import type { Harmony } from '../theory/harmony.js';
import { BARS_PER_PHRASE } from '../theory/patterns.js';
import { type BarState, composeBar, harmonyOf, type Note, type Scene } from './compose.js';
import { leadSheet } from './lead-sheet.js';

/** One bar of the built-in music, and where it stands in the piece. */
export interface BarPlan extends BarState {
  readonly notes: Note[];
  readonly harmony: Harmony;
  readonly swing: number;
  /** The scene at the bar line, which chose the chords and the tune. */
  readonly opening: Scene;
  /** The two bars before, the latest first, to go on from if a landing is called off and they are played again. */
  readonly earlier: readonly Past[];
}

type Past = Pick<BarPlan, 'bar' | 'phrase' | 'progress' | 'sheet' | 'opening'>;

/** After a longer gap than this, nobody can tell where the music should have got to. */
const LONGEST_SKIP = 256;

function formsOf(style: FullStyle): Forms {
  return style.form ?? STANDARD_FORMS;
}

/** The bars in one round of a style's form, at a level or in a room type that has a form of its own. */
export function barsPerRound(style: FullStyle, level: number, roomType = ''): number {
  return barsOf(formFor(formsOf(style), level, roomType));
}

function progressTo(bar: number, from: Past | undefined, scene: Scene): Progress {
  const forms = formsOf(scene.style);
  let progress = from?.progress ?? begin(forms, scene);
  for (let left = Math.min(LONGEST_SKIP, bar - (from?.bar ?? 0)); left > 0; left--)
    progress = nextBar(forms, progress, scene);
  return progress;
}

function sharesSheet(from: Past, { place }: Progress, scene: Scene): boolean {
  const before = from.progress.place;
  const fields = ['style', 'key', 'level', 'roomType'] as const;
  const isSamePassage =
    before.form === place.form && before.index === place.index && before.round === place.round;
  return isSamePassage && place.bar > 0 && fields.every((field) => from.opening[field] === scene[field]);
}

function withNotes(state: Omit<BarPlan, 'notes'>): BarPlan {
  return { ...state, notes: composeBar(state) };
}

/**
 * The plan for `bar`, given the last one. Who plays, and their patterns, follow the level at once. The form, harmony, key
 * and style wait for a new bar, unless `afresh` is set.
 */
export function planBar(last: BarPlan | undefined, bar: number, wanted: Scene, afresh = false): BarPlan {
  const { level, faint } = wanted;
  if (bar === last?.bar && !afresh) {
    if (level === last.scene.level && String(faint) === String(last.scene.faint)) return last;
    return withNotes({
      ...last,
      scene: { ...last.scene, level, faint },
      progress: changeLevel(last.progress, level),
    });
  }
  const { style, seed, key } = wanted;
  const hasMusic =
    Object.hasOwn(style.rooms, wanted.roomType) || Object.hasOwn(formsOf(style), wanted.roomType);
  const scene = { ...wanted, roomType: hasMusic ? wanted.roomType : '' };
  // A count that has gone back further than the plans remember is a new start.
  const earlier: Past[] = (last ? [last, ...last.earlier] : [])
    .filter((past) => past.bar < bar)
    .slice(0, 2)
    .map(({ bar, phrase, progress, sheet, opening }) => ({ bar, phrase, progress, sheet, opening }));
  const [from] = earlier;
  const progress = progressTo(bar, from, scene);
  const { place } = progress;
  const arrangement = arrangementFor(style, level, scene.roomType);
  const sheet =
    from && sharesSheet(from, progress, scene)
      ? from.sheet
      : leadSheet(place, { style, arrangement, seed, key });
  const phrase = from ? from.phrase + Number(place.bar % BARS_PER_PHRASE === 0) : 0;
  const harmony = harmonyOf(sheet, place.bar);
  return withNotes({
    bar,
    phrase,
    scene,
    progress,
    sheet,
    harmony,
    swing: arrangement.swing ?? 0,
    opening: scene,
    earlier,
  });
}
