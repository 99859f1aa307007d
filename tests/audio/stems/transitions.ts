// Plays a score of sines through changes of room, and holds what is heard against what the rules say.
import fc from 'fast-check';
import { expect } from 'vitest';
import { amplitudeAt, renderStems, sine, strengthAt, timeline, wav } from '../support/stems.js';

const RATE = 16000;
/** Long enough after the last move for the end of a loop, a pickup and a bridge. */
const SETTLE = 9;
const AMPLITUDE = 0.05;
const TAIL = 3;
const NAMES = ['A', 'B', 'C', 'bridge'];
/** At 150 BPM every step is a whole number of cycles of these, so two visits to a section add up in phase. */
const BEAT = 0.4;
const pitches = (name) => {
  const [long, short, pickup, tail] = [0, 1, 2, 3].map(
    (part) => 400 + 600 * NAMES.indexOf(name) + 150 * part,
  );
  return { long, short, pickup, tail } as Record<string, number>;
};

const section = fc.record({
  bars: fc.constantFrom(1, 2, 1.75),
  shortBars: fc.constantFrom(0.25, 0.5, 1),
  pickupBeats: fc.constantFrom(0, 0, 1, 2),
  tail: fc.boolean(),
});
const rule = fc.record(
  {
    at: fc.constantFrom('now', 'beat', 'bar', 'end'),
    fade: fc.constantFrom(0, 0.5, 1.5, 6),
    fadeIn: fc.constantFrom(0, 0, 1),
    fadeCurve: fc.constantFrom('equalPower', 'linear'),
    bridge: fc.constant('bridge'),
  },
  { requiredKeys: ['at'] },
);

export const games = fc.record({
  sections: fc.tuple(section, section, section, section),
  rules: fc.tuple(rule, rule, rule),
  bridged: fc.constantFrom('A', 'B', 'C', 'none'),
  moves: fc.array(fc.tuple(fc.constantFrom(0.15, 0.5, 0.9, 1.7), fc.constantFrom('B', 'C', 'A')), {
    minLength: 2,
    maxLength: 5,
  }),
});

const ease = (share) => Math.sin((Math.min(1, Math.max(0, share)) * Math.PI) / 2);

/** No file begins or ends with a click, so any click is the engine's. */
const edges = (time, seconds) => (ease(time / 0.01) * ease((seconds - time) / 0.01)) ** 2;

/** The pickup and the tail have pitches of their own, and swell and die away gently. */
function longFile({ bars, pickupBeats, tail }, hz) {
  const [pickup, length] = [pickupBeats * BEAT, bars * 4 * BEAT];
  const swell = (time, seconds) => (ease(time / 0.1) * ease((seconds - time) / 0.1)) ** 2;
  const sample = (at) => {
    const time = at - pickup;
    const parts = [
      [hz.pickup, swell(at, pickup)],
      [hz.long, edges(time, length)],
      [hz.tail, tail ? swell(time - length, TAIL) : 0],
    ];
    return parts.reduce((sum, [pitch, gain]) => sum + (gain && gain * sine(pitch, AMPLITUDE)(time)), 0);
  };
  return wav(pickup + length + (tail ? TAIL : 0), sample, RATE);
}

async function render({ sections, rules, bridged, moves }) {
  const files = {};
  const specs = NAMES.map((name, i) => {
    const { bars, shortBars, pickupBeats, tail } = sections[i];
    files[`${name}-long`] = longFile(sections[i], pitches(name));
    const short = shortBars * 4 * BEAT;
    files[`${name}-short`] = wav(
      short,
      (time) => edges(time, short) * sine(pitches(name).short!, AMPLITUDE)(time),
      RATE,
    );
    const layers = [
      { src: `${name}-long`, bars, pickupBeats, tail },
      { src: `${name}-short`, bars: shortBars },
    ];
    return [name, { bpm: 60 / BEAT, rooms: [name], layers }];
  });
  const transitions = rules.map((each, i) => ({
    ...each,
    to: NAMES[i],
    bridge: NAMES[i] === bridged ? each.bridge : undefined,
  }));
  let clock = 0;
  const rooms = [[0, 'A'], ...moves.map(([wait, room]) => [(clock += wait), room])];
  const onUpdate = timeline(...rooms.map(([time, room]) => [time, (bus) => bus.setTension(1, room)]));
  const visits = [];
  const onStep = ({ section: name, time }) => name !== visits.at(-1)?.name && visits.push({ name, time });
  const score = { sections: Object.fromEntries(specs), transitions };
  const sound = await renderStems(
    score,
    files,
    { duration: clock + SETTLE, onUpdate },
    { sampleRate: RATE, onStep },
  );
  return { sound, visits, transitions, rooms };
}

export async function checkTransitions(game): Promise<void> {
  const { sound, visits, transitions, rooms } = await render(game);
  const heard = (hz, time) => amplitudeAt(sound, hz, time + 136 / RATE) / AMPLITUDE;
  visits.forEach((visit, i) => {
    const before = visits[i - 1];
    const spec = game.sections[NAMES.indexOf(visit.name)];
    const rule = transitions.find(({ to, bridge }) => (bridge ?? to) === visit.name);
    const { at, fade, fadeIn = fade ?? 0, fadeCurve } = before && before.name !== 'bridge' ? rule : {};
    // A crossfade begins with the pickup. `now` does not wait for one.
    const fadeTime = visit.time - (fadeIn > 0 && at !== 'now' ? spec.pickupBeats * BEAT : 0);
    const shape = fadeCurve === 'linear' ? (share) => Math.min(1, Math.max(0, share)) : ease;
    Object.assign(visit, spec, { fadeTime, length: spec.bars * 4 * BEAT, fade: fade ?? 0.25 });
    visit.loopsOn = fade !== undefined || fadeIn > 0;
    visit.rise = (time) => (time < visit.time ? 0 : fadeIn ? shape((time - fadeTime) / fadeIn) : 1);
    visit.fall = (time) => shape(1 - (time - fadeTime) / (visit.fade || 1e-9));
    if (!before) return;
    const stay = visit.time - before.time;
    const isWhole = (count) => Math.abs(count - Math.round(count)) < 1e-6;
    const onBoundary = { now: true, beat: isWhole(stay / BEAT), end: isWhole(stay / before.length) };
    onBoundary['bar'] = onBoundary.end || isWhole((stay % before.length) / (4 * BEAT));
    if (before.name === 'bridge') expect(stay, 'the bridge plays once').toBeCloseTo(before.length, 6);
    else expect(onBoundary[at], `${visit.name} comes at the ${at}`).toBe(true);
  });
  expect(visits.at(-1).name, 'the music gets there').toBe(rooms.at(-1)[1]);

  // Between beats, clear of the joins of loops.
  for (let time = 0.05; time < sound.duration - 0.5; time += 0.1) {
    for (const name of NAMES) {
      let [least, most, tailMost, tailLeast] = [0, 0, 0, 0];
      visits.forEach((visit, i) => {
        if (visit.name !== name) return;
        const [next, ...later] = visits.slice(i + 1);
        const afterNext = later.reduce((gain, { fall }) => gain * fall(time), visit.rise(time));
        const gain = afterNext * (next?.fall(time) ?? 1);
        most += gain;
        // With no fade in the rule, and after a bridge, a loop that has come to its end is not begun again.
        if (!next || time < next.time || next.loopsOn) least += gain;
        if (!visit.tail) return;
        tailMost += afterNext * Math.ceil(TAIL / visit.length + 1);
        const loops = next && (next.time - visit.time) / visit.length;
        const rings = next?.fadeTime === next?.time && Math.abs(loops - Math.round(loops)) < 1e-6;
        if (rings && time > next.time + 0.12 && time < next.time + TAIL - 0.12) tailLeast += afterNext;
      });
      const hz = pitches(name);
      const where = `of ${name} at ${time.toFixed(2)} s, in ${visits.map((each) => `${each.name} ${each.time.toFixed(2)}`).join()}`;
      for (const part of ['long', 'short']) {
        expect(heard(hz[part], time), `the ${part} loop ${where}`).toBeGreaterThan(least - 0.05);
        expect(heard(hz[part], time), `the ${part} loop ${where}`).toBeLessThan(most + 0.05);
      }
      expect(heard(hz.tail, time), `the tail ${where}`).toBeGreaterThan(tailLeast - 0.05);
      expect(heard(hz.tail, time), `the tail ${where}`).toBeLessThan(tailMost + 0.05);
    }
  }

  // A sine that is cut dead splashes far above the highest pitch, which is 2650 Hz.
  for (let time = 0.1; time < sound.duration - 0.5; time += 0.001) {
    const splash = strengthAt(sound, 6500, time, 0.002) / AMPLITUDE;
    if (splash > 0.01) expect.fail(`a click of ${splash.toFixed(3)} at ${time.toFixed(3)} s`);
  }
}
