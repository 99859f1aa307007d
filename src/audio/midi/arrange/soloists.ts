import { pitchQuantile } from '../analysis/lines.js';
import { instrumentFor, OVERDRIVEN } from '../general-midi.js';
import type { SoundNeed } from '../piece.js';
import { distinctNotes } from './pack.js';
import type { PartPlan } from './parts.js';

/**
 * The instruments that can take a tune over from one another, by the style's names. Where the file has no second one of
 * the kind, one of the style's `spares` plays.
 */
const KINDS = [
  { names: ['piano', 'keys', 'guitar', 'harp', 'mallet', 'celesta'], spares: ['harp', 'piano'] },
  {
    names: ['flute', 'reed', 'violins', 'strings', 'horns', 'horn', 'brass', 'organ', 'choir'],
    spares: ['reed', 'flute'],
  },
  { names: [OVERDRIVEN, 'synthLead', 'lead', 'organ'], spares: ['synthLead', 'organ'] },
];

const MOST_SOLOISTS = 2;
/** An instrument whose own part lies further than this from the tune would sound strained on it. */
const REACH = 14;

/** Who else takes a turn at a part of the tune. Nobody does where a layer has chosen its instrument. */
export function findSoloists(tune: PartPlan, plans: readonly PartPlan[]): SoundNeed[] {
  const [first] = tune.notes;
  if (tune.role !== 'tune' || !first || tune.track?.isDrums || tune.instrument !== undefined) return [];
  const own = instrumentFor(first.program);
  const kind = KINDS.find(({ names }) => names.includes(own));
  if (!kind) return [];
  const middle = pitchQuantile(tune.notes, 0.5);
  const ownNames = new Set(tune.notes.map(({ program }) => instrumentFor(program)));
  const byName = new Map<string, number>();
  for (const { track, role, notes, gain, instrument } of plans) {
    if (!track || track.isDrums || role === 'bass' || gain === 0 || instrument !== undefined) continue;
    const { program, bank } = notes[0]!;
    const name = instrumentFor(program);
    if (
      !ownNames.has(name) &&
      kind.names.includes(name) &&
      Math.abs(pitchQuantile(notes, 0.75) - middle) <= REACH
    )
      byName.set(name, 128 * bank + program);
  }
  const notes = distinctNotes(tune.notes);
  const inFile = [...byName.values()].slice(0, MOST_SOLOISTS).map((key) => ({ key, notes }));
  const spare = kind.spares.find((name) => name !== own)!;
  return inFile.length > 0 ? inFile : [{ key: spare, notes }];
}
