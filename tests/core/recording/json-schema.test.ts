import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { parseRecording, Recorder } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { MOODY_PROFILE, moodyCall, perform, watchedBus } from '../../support/bus.js';

const read = (path) => JSON.parse(readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8'));
const matches = new Ajv({ strict: false }).compile(read('schemas/recording.json'));
const stored = read('tests/fixtures/v1/recording.json');

describe("the recording's JSON Schema", () => {
  it('accepts stored recordings, and whatever a recorder writes', () => {
    expect(
      [stored, read('tests/fixtures/v1-additions/recording-moods.json')].map((file) => matches(file)),
    ).toEqual([true, true]);
    fc.assert(
      fc.property(fc.array(moodyCall, { maxLength: 60, size: 'max' }), (calls) => {
        const { bus } = watchedBus({ profile: MOODY_PROFILE });
        const recorder = new Recorder(bus);
        for (const call of calls) perform(bus, call, {});
        expect(matches(JSON.parse(JSON.stringify(recorder.recording())))).toBe(true);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it.each([
    { steps: [-1] },
    { profile: 3 },
    { events: [{ step: 0, type: 'mood', name: 'cave', weight: 2 }] },
    { moodTracks: [{ name: 'cave', gaps: [0.5], changes: [1] }] },
  ])('refuses %j, as the reader does', (damage) => {
    expect(matches({ ...stored, ...damage })).toBe(false);
    expect(() => parseRecording({ ...stored, ...damage })).toThrow(/^recording\./);
  });
});
