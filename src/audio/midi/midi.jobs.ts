import type { MidiOptions } from '../score/midi-types.js';
import { moving } from '../worker/job.js';
import type { Steps } from '../worker/slices.js';
import { findFeel } from './analysis/feel.js';
import { findHarmony } from './analysis/harmony.js';
import { balanceParts } from './arrange/balance.js';
import { packPart } from './arrange/pack.js';
import { type PartPlan, planParts } from './arrange/parts.js';
import { findPhrases } from './arrange/phrases.js';
import { findSoloists } from './arrange/soloists.js';
import { findStandIns, type StandIns, stretchesOf } from './arrange/stand-ins.js';
import type { MidiDescription } from './description.js';
import { readSequence } from './file/read.js';
import type { Part, Piece } from './piece.js';
import type { Note, Sequence } from './sequence.js';

interface MidiFile extends MidiOptions {
  readonly bytes: ArrayBuffer;
}

interface Analysis extends Pick<Piece, 'chords' | 'swing' | 'phrases' | 'warnings'> {
  readonly sequence: Sequence;
  readonly plans: readonly PartPlan[];
  readonly standIns: StandIns;
}

const OFF_THE_BEAT =
  'does not keep to its own beat, so nothing rhythmic is added to it. Record it to a click, or quantize it.';

function* analyse(file: MidiFile): Steps<Analysis> {
  const sequence = readSequence(file.bytes);
  yield;
  const { plans, lines, warnings } = yield* planParts(sequence, file);
  yield;
  const chords = findHarmony(sequence);
  yield;
  const { swing, keepsTime } = findFeel(sequence);
  return {
    sequence,
    plans,
    chords,
    swing,
    phrases: findPhrases(sequence, plans, keepsTime),
    standIns: file.arrange ? findStandIns(sequence, plans, lines) : new Map(),
    warnings: [
      ...warnings,
      ...(file.arrange && !keepsTime ? [OFF_THE_BEAT] : []),
      ...sequence.ignored.map((what) => `has ${what}, which will not be heard.`),
    ],
  };
}

export function* readPiece(file: MidiFile): Steps<Piece> {
  const { sequence, plans, standIns, ...found } = yield* analyse(file);
  const isArranged = !!file.arrange;
  const balances = balanceParts(sequence, plans, isArranged);
  const parts: Part[] = [];
  for (const plan of plans) {
    yield;
    const { balance, leadBalance } = balances.get(plan)!;
    const leads = standIns.get(plan) ?? new Set<Note>();
    const soloists = isArranged ? findSoloists(plan, plans) : [];
    const others = plan.notes.filter((note) => !leads.has(note));
    parts.push({ ...packPart({ ...plan, notes: others }, sequence.tuning), balance, soloists });
    if (leads.size > 0)
      parts.push({
        ...packPart({ ...plan, notes: [...leads] }, sequence.tuning),
        balance,
        leadBalance,
        soloists,
      });
  }
  const { tracks: _, ...timing } = sequence;
  const tables = parts.flatMap(({ notes, controls }) => [
    notes,
    controls.volume,
    controls.pan,
    controls.bend,
    controls.vibrato,
  ]);
  return moving(
    { ...found, sequence: timing, parts, isArranged },
    tables.map(({ beats }) => beats),
  );
}

export function* describe(file: MidiFile): Steps<MidiDescription> {
  const { sequence, plans, chords, standIns, warnings } = yield* analyse(file);
  return {
    bpm: sequence.bpm,
    bars: sequence.bars.map(({ start, beats }) => ({ start, beats })),
    pickupBeats: sequence.pickup,
    loop: { start: sequence.loopStart, end: sequence.end },
    harmony: chords.map(({ beat, harmony }) => ({ beat, ...harmony })),
    tracks: plans.map((plan) => {
      const { name, track, notes, role, from, to, instrument, gain } = plan;
      return {
        name,
        number: track?.number ?? null,
        program: track?.programName ?? null,
        role,
        from,
        to,
        instrument,
        gain,
        notes: notes.map(({ beat, length, pitch, velocity }) => ({ beat, length, pitch, velocity })),
        leads: stretchesOf(standIns.get(plan) ?? []),
      };
    }),
    warnings: warnings.map((warning) => `The file ${warning}`),
  };
}
