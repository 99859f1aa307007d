import { describe } from '../../../core/errors.js';
import type { MidiLayer, MidiOptions, MidiRole } from '../../score/midi-types.js';
import type { Steps } from '../../worker/slices.js';
import { findRoles, type RolePart } from '../analysis/roles.js';
import type { Addition, PartRules } from '../piece.js';
import { barIndexAt, type FileTrack, type Note, type Sequence, sum } from '../sequence.js';
import type { RatedLine } from '../tune/find-tune.js';

/** A part, before it is packed. An addition has no track and no notes. */
export interface PartPlan extends PartRules {
  readonly notes: readonly Note[];
  readonly track?: FileTrack;
}

interface Plans {
  readonly plans: PartPlan[];
  readonly lines: readonly RatedLine[];
}

/** A role counts as played if it sounds in this share of the bars. */
const THROUGHOUT = 0.6;
/** Drums in fewer of the bars than this are a cymbal or a bell here and there, and no kit. */
const SELDOM = 0.1;

function namesTrack(layer: MidiLayer, track: FileTrack | undefined): boolean {
  return [layer.track]
    .flat()
    .some((it) => it === track?.number || it === track?.name || it === track?.writtenName);
}

function namesPart(layer: MidiLayer, part: Pick<PartPlan, 'name' | 'track'>): boolean {
  return [layer.track].flat().includes(part.name) || namesTrack(layer, part.track);
}

function nameOf({ track, role, notes }: RolePart): string {
  return notes.length === track.notes.length ? track.name : `${track.name} (${role})`;
}

/** The share of the bars in which any of the parts strikes a note. */
function coverage(sequence: Sequence, parts: readonly Pick<PartPlan, 'notes'>[]): number {
  const bars = new Set<number>();
  for (const { notes } of parts) for (const { beat } of notes) bars.add(barIndexAt(sequence, beat));
  return bars.size / sequence.bars.length;
}

/**
 * Level 1 is the tune, 2 brings the bass, 3 the chords and light percussion, and 4 the drums and whatever is left.
 * Chords and figures share levels 2 to 4, the calmest first, so that each level adds about as much as the last.
 */
function assignLevels(voices: readonly Omit<PartPlan, 'from'>[]): PartPlan[] {
  const isInner = ({ role }: { role: MidiRole }): boolean => role === 'chords' || role === 'figure';
  const inner = voices
    .filter(isInner)
    .sort(
      (a, b) => Number(a.role === 'figure') - Number(b.role === 'figure') || a.notes.length - b.notes.length,
    );
  const total = sum(inner, ({ notes }) => notes.length);
  let entered = 0;
  const levels = new Map(
    inner.map((voice) => {
      const middle = (entered + voice.notes.length / 2) / total;
      entered += voice.notes.length;
      return [voice, middle < 0.15 && voice.role === 'chords' ? 2 : middle <= 0.55 ? 3 : 4];
    }),
  );
  const usual = { tune: 1, bass: 2, chords: 3, figure: 3, percussion: 3, drums: 4 };
  return voices.map((voice) => ({ ...voice, from: levels.get(voice) ?? usual[voice.role] }));
}

/** The style's parts join at the top, and sooner where the file has nothing of their kind. A file's drums are the only kit. */
function additions(sequence: Sequence, parts: readonly PartPlan[]): PartPlan[] {
  const share = (test: (part: PartPlan) => boolean): number => coverage(sequence, parts.filter(test));
  const add = (addition: Addition, role: MidiRole, from: number, name: string = addition): PartPlan => ({
    name: `added ${name}`,
    addition,
    role,
    from,
    notes: [],
  });
  const hasKit = share(({ role }) => role === 'drums' || role === 'percussion') >= SELDOM;
  return [
    add('pad', 'chords', 1),
    // Level 2 brings mostly long notes, so it needs something that moves.
    add('broken chords', 'figure', 2),
    add('bass', 'bass', share(({ role }) => role === 'bass') >= THROUGHOUT ? 5 : 2),
    hasKit ? add('accents', 'drums', 5, 'drums') : add('drums', 'drums', 3),
    add(
      'ostinato',
      'figure',
      share(({ role, from }) => role === 'figure' && from === 4) >= THROUGHOUT ? 5 : 4,
    ),
    add('doubling', 'tune', 5),
  ];
}

function* arrange(sequence: Sequence, layers: readonly MidiLayer[]): Steps<Plans> {
  const roleGiven = (names: (layer: MidiLayer) => boolean): MidiRole | undefined =>
    layers.find((layer) => layer.role && names(layer))?.role;
  const fixed = new Map<FileTrack, MidiRole>();
  for (const track of sequence.tracks) {
    const role = roleGiven((layer) => namesTrack(layer, track));
    if (role) fixed.set(track, role);
  }
  const { parts: voices, lines } = yield* findRoles(sequence, fixed);
  const parts = assignLevels(
    voices.map((voice) => {
      const name = nameOf(voice);
      return { ...voice, name, role: roleGiven((layer) => namesPart(layer, { name })) ?? voice.role };
    }),
  );
  return { plans: [...parts, ...additions(sequence, parts)], lines };
}

function* asWritten(sequence: Sequence): Steps<Plans> {
  const { parts: voices, lines } = yield* findRoles(sequence, new Map());
  const plans = sequence.tracks.map((track) => {
    const own = voices.filter((voice) => voice.track === track);
    const { role } = own.find((voice) => voice.role === 'tune' || voice.role === 'drums') ?? own.at(-1)!;
    return { name: track.name, track, role, from: 1, notes: track.notes };
  });
  return { plans, lines };
}

/** Each layer that names a part plays it once, so two layers can hand a tune from one instrument to another. */
function applyLayers(part: PartPlan, layers: readonly MidiLayer[]): PartPlan[] {
  const own = layers.filter((layer) => namesPart(layer, part));
  if (own.length === 0) return [part];
  const { track, role, from } = part;
  return own.map((layer) => ({
    ...part,
    ...layer,
    track,
    role: layer.role ?? role,
    from: layer.from ?? from,
    isPinned: (layer.from ?? from) !== from || (layer.to ?? layer.mood) !== undefined,
  }));
}

/** Throws for a layer that cannot be played, and gives a warning for one that names a role which its track lacks. */
function checkLayers(
  layers: readonly MidiLayer[],
  parts: readonly PartPlan[],
  isArranged: boolean,
): string[] {
  return layers.flatMap(({ track: tracks, instrument }, i) =>
    [tracks].flat().flatMap((track) => {
      if (track === 'added drums' && instrument !== undefined)
        throw new TypeError(
          `layers[${i}].instrument: the added drums are the style's own, and take no instrument`,
        );
      if (parts.some((part) => namesPart({ track }, part))) return [];
      const known = `The tracks are ${parts.map(({ name }) => describe(name)).join(', ')}`;
      // How a track is split is a guess, which an edit to the file can change.
      const whole = /^(.+) \((?:tune|bass|chords|figure|percussion|drums)\)$/.exec(String(track))?.[1];
      if (isArranged && whole && parts.some((part) => part.track?.name === whole))
        return [`has no part ${describe(track)}, so layers[${i}] does nothing to it. ${known}.`];
      throw new RangeError(`layers[${i}].track: there is no track ${describe(track)}. ${known}`);
    }),
  );
}

/** The parts that play a sequence, with the section's layers applied. */
export function* planParts(
  sequence: Sequence,
  { arrange: isArranged = false, layers = [] }: MidiOptions,
): Steps<Plans & { warnings: string[] }> {
  const { plans, lines } = yield* isArranged ? arrange(sequence, layers) : asWritten(sequence);
  const warnings = checkLayers(layers, plans, isArranged);
  return { plans: plans.flatMap((part) => applyLayers(part, layers)), lines, warnings };
}
