import type { Limits } from './limits.js';
import * as outline from './outline-checks.js';
import * as session from './session-checks.js';
import type { Hit, LintRule, Outline, Session } from './types.js';

interface Rule {
  remedy: string;
  /** Its checks of a plan or a beat sheet. */
  outline: ((subject: Outline, limits: Limits) => Hit[])[];
  /** Its checks of a recorded or a simulated run. */
  session: ((subject: Session, limits: Limits) => Hit[])[];
}

export const RULES: Record<LintRule, Rule> = {
  flat: {
    remedy: 'Break the stretch with a smaller peak, such as an ELITE, or with a dip.',
    outline: [outline.flat],
    session: [session.flat],
  },
  'no-relief': {
    remedy: 'Follow each peak, and each long run of fights, with a REST, an EVENT or a relief row.',
    outline: [outline.longFights, outline.unrelievedPeaks],
    session: [session.longFights, session.unrelievedPeaks],
  },
  'missing-peak': {
    remedy: 'Calm what comes before it, or raise it: a boss is felt by contrast.',
    outline: [outline.weakClimaxes, outline.noClimax],
    session: [session.weakClimaxes, session.noClimax],
  },
  cliff: {
    remedy: 'Climb a level at a time, or make this moment a boss or a climax.',
    outline: [outline.cliffs],
    session: [session.cliffs],
  },
  'failed-ending': {
    remedy: "Put a TREASURE room before the finale, or pay out after it and note that with mark('reward').",
    outline: [outline.unrewardedFinale],
    session: [session.unrewardedEnding],
  },
  fatigue: {
    remedy: 'Put some relief near the middle of the stretch, or shorten its fights.',
    outline: [outline.fatigue],
    session: [session.fatigue],
  },
  mismatch: {
    remedy: 'Lift the override, keep threats out of safe rooms, or remove their sources at the door.',
    outline: [],
    session: [session.mismatch],
  },
  'repeated-beat': {
    remedy: 'Join the rows, or put a row of another type between them.',
    outline: [outline.repeatedRows],
    session: [session.repeatedRows],
  },
  'single-source': {
    remedy: 'Bind more kinds of pressure, such as health, resources and nearby threats. See tensionSources.',
    outline: [],
    session: [session.fewSources],
  },
  'fixed-period': {
    remedy: 'Vary the gaps, as an EncounterPacer does, so that players cannot count down to the next spike.',
    outline: [outline.fixedPeriod],
    session: [session.fixedPeriod],
  },
  'stuck-high': {
    remedy: 'Lower the baseline, or let sources decay sooner, so that play has headroom to move in.',
    outline: [outline.stuckHigh],
    session: [session.stuckHigh],
  },
};
