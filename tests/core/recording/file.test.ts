import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { packRecording, parseRecording, traceRecording } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { checkReader, hostileJson } from '../../support/hostile.js';

const text = readFileSync(new URL('../../fixtures/v1/recording.json', import.meta.url), 'utf8');
const valid = JSON.parse(text);

function expectPlayable(recording) {
  expect(traceRecording(recording).samples.every(({ value }) => value >= 0 && value <= 1)).toBe(true);
}

describe('a recording file', () => {
  it('of version 1 opens whole, and plays as it did', () => {
    expect(parseRecording(text)).toEqual(valid);
    const trace = traceRecording(valid, { step: 2 });
    expect(trace.samples.map(({ value }) => +value.toFixed(3))).toEqual([
      0, 0.51, 0.728, 0.586, 0.758, 1, 1, 0.5, 0, 0.6,
    ]);
    expect(trace.rooms.map(({ type }) => type)).toEqual(['COMBAT', 'BOSS', 'SHOP', 'COMBAT']);
    expect(trace.marks.map(({ kind }) => kind)).toEqual(['row', 'death']);
  });

  it.each([
    ['packed', () => packRecording(valid)],
    ['gzipped by another program', () => gzipSync(text)],
    ['an ArrayBuffer', () => packRecording(valid).slice().buffer],
    ['text with a byte-order mark', () => `\uFEFF${text}`],
    ['UTF-16', () => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('opens when it is %s', (_name, form) => {
    expect(parseRecording(form())).toEqual(valid);
  });

  it.each([
    [{ version: 2 }, 'version 2 is newer than this release'],
    [{ steps: [1, -5] }, 'recording.steps[1]: expected a whole number'],
    [{ version: '1' }, 'recording.version: expected 1, received "1"'],
    [{ start: { ...valid.start, time: -1 } }, 'recording.start.time: expected a finite number of 0 or more'],
    [{ steps: [] }, 'recording.tracks[0].gaps'],
    [{ profile: { bpm: 3 } }, 'recording.profile.bpm'],
    [{ events: [{ step: 0, type: 'dance' }] }, 'recording.events[0].type'],
    [{ events: valid.events.toReversed() }, 'recording.events['],
  ])('with a bad part is refused by path: %#', (change, message) => {
    expect(() => parseRecording({ ...valid, ...change })).toThrow(message);
  });

  it('that unpacks to more than the limit is refused', () => {
    const member = gzipSync(Buffer.alloc(10_000_000, 32));
    expect(() => parseRecording(Buffer.concat(Array(400).fill(member)))).toThrow(
      /at most 150000000 bytes when unpacked/,
    );
  });

  it('that is damaged plays, or gives a clear error', () => {
    checkReader(hostileJson(valid), parseRecording, { onResult: expectPlayable, runs: 600 });
  });

  it('that is damaged after packing is never read as something else', () => {
    const packed = packRecording(valid);
    const at = fc.nat(packed.length - 1);
    const damaged = fc.oneof(
      at.map((end) => packed.slice(0, end)),
      fc.tuple(at, fc.nat(7)).map(([index, bit]) => packed.with(index, packed[index] ^ (1 << bit))),
    );
    checkReader(damaged, parseRecording, {
      onResult: (recording) => expect(recording).toEqual(valid),
      runs: 1500,
    });
  });
});
