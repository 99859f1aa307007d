import { describe } from '../../../core/errors.js';
import { findRoles, type RolePart } from '../analysis/roles.js';
import { barIndexAt, type Note, type Sequence, sum, type FileTrack } from '../sequence.js';
import type { MidiLayer, MidiOptions, MidiRole } from '../../score/midi-types.js';

/** What an arrangement adds, on the style's instruments. */
export type Addition = 'pad' | 'broken chords' | 'bass' | 'ostinato' | 'drums' | 'doubling';

/** Notes that enter and leave together: a track of the file, one role within it, or an addition. */
export interface Part extends Omit<MidiLayer, 'track'> {
  readonly name: string;
  readonly role: MidiRole;
  readonly from: NonNullable<MidiLayer['from']>;
  readonly notes: readonly Note[];
  readonly track?: FileTrack;
  readonly addition?: Addition;
}

/** A role counts as played if it sounds in this share of the bars. */
const THROUGHOUT = 0.6;

function namesTrack(layer: MidiLayer, track: FileTrack | undefined): boolean {
  return [layer.track]
    .flat()
    .some((it) => it === track?.number || it === track?.name || it === track?.writtenName);
}

function namesPart(layer: MidiLayer, part: Pick<Part, 'name' | 'track'>): boolean {
  return [layer.track].flat().includes(part.name) || namesTrack(layer, part.track);
}

function nameOf({ track, role, notes }: RolePart): string {
  return notes.length === track.notes.length ? track.name : `${track.name} (${role})`;
}

/** The share of the bars in which any of the parts strikes a note. */
function coverage(sequence: Sequence, parts: readonly Pick<Part, 'notes'>[]): number {
  const bars = new Set<number>();
  for (const { notes } of parts) for (const { beat } of notes) bars.add(barIndexAt(sequence, beat));
  return bars.size / sequence.bars.length;
}

/**
 * Level 1 is the tune, 2 brings the bass, 3 the chords and light percussion, and 4 the drums and whatever is left.
 * Chords and figures share levels 2 to 4, the calmest first, so that each level adds about as much as the last.
 */
function assignLevels(voices: readonly Omit<Part, 'from'>[]): Part[] {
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

/**
 * The style's parts join at the top, and sooner where the file has nothing of their kind. The quiet ones make room only
 * at level 5, where so much enters that it is still the fullest.
 */
function additions(sequence: Sequence, parts: readonly Part[]): Part[] {
  const has = (level: number, ...roles: MidiRole[]): boolean =>
    coverage(
      sequence,
      parts.filter(({ role, from }) => roles.includes(role) && Number(from) <= level),
    ) >= THROUGHOUT;
  const lateFigures = parts.filter(({ role, from }) => role === 'figure' && from === 4);
  const add = (addition: Addition, role: MidiRole, from: number): Part => ({
    name: `added ${addition}`,
    addition,
    role,
    from,
    notes: [],
  });
  return [
    { ...add('pad', 'chords', 1), to: has(4, 'chords') ? 4 : undefined },
    // Level 2 brings mostly long notes, so it needs something that moves.
    { ...add('broken chords', 'figure', 2), to: has(4, 'figure') ? 4 : undefined },
    add('bass', 'bass', has(2, 'bass') ? 5 : 2),
    add('drums', 'drums', has(4, 'drums', 'percussion') ? 5 : 3),
    add('ostinato', 'figure', coverage(sequence, lateFigures) >= THROUGHOUT ? 5 : 4),
    add('doubling', 'tune', 5),
  ];
}

function arrange(sequence: Sequence, layers: readonly MidiLayer[]): Part[] {
  const roleGiven = (names: (layer: MidiLayer) => boolean): MidiRole | undefined =>
    layers.find((layer) => layer.role && names(layer))?.role;
  const fixed = new Map<FileTrack, MidiRole>();
  for (const track of sequence.tracks) {
    const role = roleGiven((layer) => namesTrack(layer, track));
    if (role) fixed.set(track, role);
  }
  const voices = findRoles(sequence, fixed).map((voice) => {
    const name = nameOf(voice);
    return { ...voice, name, role: roleGiven((layer) => namesPart(layer, { name })) ?? voice.role };
  });
  const parts = assignLevels(voices);
  return [...parts, ...additions(sequence, parts)];
}

function asWritten(sequence: Sequence): Part[] {
  const voices = findRoles(sequence, new Map());
  return sequence.tracks.map((track) => {
    const own = voices.filter((voice) => voice.track === track);
    const { role } = own.find((voice) => voice.role === 'tune' || voice.role === 'drums') ?? own.at(-1)!;
    return { name: track.name, track, role, from: 1, notes: track.notes };
  });
}

/** Each layer that names a part plays it once, so two layers can hand a tune from one instrument to another. */
function applyLayers(part: Part, layers: readonly MidiLayer[]): Part[] {
  const own = layers.filter((layer) => namesPart(layer, part));
  if (own.length === 0) return [part];
  const { track, role, from } = part;
  return own.map((layer) => ({
    ...part,
    ...layer,
    track,
    role: layer.role ?? role,
    from: layer.from ?? from,
  }));
}

/** The parts that play a sequence, with the section's layers applied. */
export function findParts(sequence: Sequence, { arrange: arranges, layers = [] }: MidiOptions): Part[] {
  const parts = arranges ? arrange(sequence, layers) : asWritten(sequence);
  layers.forEach(({ track: tracks, instrument }, i) => {
    for (const track of [tracks].flat()) {
      if (track === 'added drums' && instrument !== undefined)
        throw new TypeError(
          `layers[${i}].instrument: the added drums are the style's own, and take no instrument`,
        );
      if (parts.some((part) => namesPart({ track }, part))) continue;
      const known = parts.map(({ name }) => describe(name)).join(', ');
      throw new RangeError(
        `layers[${i}].track: there is no track ${describe(track)}. The tracks are ${known}`,
      );
    }
  });
  return parts.flatMap((part) => applyLayers(part, layers));
}
