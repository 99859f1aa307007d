import * as Tone from 'tone';
import { describe, expect, it, vi } from 'vitest';
import { renderAudio, type Style } from '../../../src/audio/index.js';
import { StyleLibrary } from '../../../src/audio/styles/library.js';
import { tavern } from '../../fixtures/v1-additions/released-style.js';
import { pitchOf, renderComposer, type sinePatch, SINES, solo } from '../composer/rig.js';
import { resolveStyle } from './all.js';
import { onsets, rms, slice } from '../support/analysis.js';

/** The order in which the browser's own nodes are created and started while `act` runs. */
async function callsDuring(act: () => Promise<unknown>): Promise<string[]> {
  const calls: string[] = [];
  const watch = (prototype: object, method: string, label: string) => {
    const original = prototype[method];
    prototype[method] = function (...values) {
      calls.push(label);
      return original.apply(this, values);
    };
    return () => (prototype[method] = original);
  };
  const creators = Object.getOwnPropertyNames(BaseAudioContext.prototype).filter((name) =>
    /^create(?!Buffer$|PeriodicWave)/.test(name),
  );
  const undo = [
    ...creators.map((name) => watch(BaseAudioContext.prototype, name, 'create')),
    ...[AudioScheduledSourceNode, AudioBufferSourceNode].map(({ prototype }) =>
      watch(prototype, 'start', 'start'),
    ),
  ];
  await act().finally(() => undo.forEach((restore) => restore()));
  return calls;
}

describe('a patch', () => {
  it("is a user's Tone synth, rendered once for each octave, that leaves Tone's global context alone", async () => {
    const global = Tone.getContext();
    const patch = vi.fn<typeof sinePatch>(({ context, output, frequency }) => {
      expect(Tone.getContext()).toBe(global);
      new Tone.Synth({ context, oscillator: { type: 'sine' } }).connect(output).triggerAttack(frequency, 0);
    });
    const mine: Style = {
      instruments: { flute: { layer: 'pad', patch, note: 72, duration: 1 } },
      levels: [{ ...SINES.levels![0], parts: { flute: 'X' } }],
      reverb: 0,
    };
    const play = () =>
      renderComposer({
        seconds: 0.6,
        value: 0,
        sound: { layers: solo('pad'), style: 'mine' },
        styles: { mine },
      });
    expect(pitchOf(slice(await play(), 0.1))).toBeCloseTo(587.3, 0);
    await play();
    expect(patch).toHaveBeenCalledTimes(2);
    expect(Tone.getContext()).toBe(global);
  });

  it.each([
    ['a built-in one', 'snare'],
    ['a built-in one with oscillators', 'organ'],
    ["a user's", 'marimba'],
  ])("has all of its nodes created before any is started, for Safari's private tabs: %s", async (_, name) => {
    const instruments = await new StyleLibrary({ tavern }).load('tavern');
    // The first use of each kind of node also runs Tone's own probes of the browser.
    await instruments.load(name, [30]);
    const { patch } = instruments.describe(name);
    const fresh = new StyleLibrary({
      mine: { instruments: { one: { ...instruments.describe(name), patch: patch.bind(null) } } },
    });
    const calls = await callsDuring(async () => (await fresh.load('mine')).load('one', [60]));
    expect(calls.indexOf('start')).toBeGreaterThan(5);
    expect(calls.slice(calls.indexOf('start'))).not.toContain('create');
  });
});

describe('a style written against the first release', () => {
  const render = (layers, onUpdate?) =>
    renderAudio(
      { duration: 2.5, levels: [[0, 2]], onUpdate },
      {
        styles: { tavern },
        profile: { audio: { style: 'tavern', layers, stingers: { call: { sound: 'whistle' } } } },
      },
    );

  it('plays its own instrument in its own pattern', async () => {
    const sound = await render(solo('arpeggio'));
    expect(rms(sound)).toBeGreaterThan(-38);
    const eighths = onsets(sound).map((time) => time * 3);
    expect(eighths.length).toBeGreaterThan(3);
    for (const eighth of eighths) expect(eighth).toBeCloseTo(Math.round(eighth), 0);
  });

  it('keeps an instrument whose name is now also a built-in one, and its stinger in the key', async () => {
    let cued = false;
    const sound = await render(solo(), (bus, time) => {
      if (time >= 0.5 && !cued) bus.cue('call');
      cued ||= time >= 0.5;
    });
    expect(pitchOf(slice(sound, 0.55, 0.9))).toBeCloseTo(880, -1);
    expect((await resolveStyle(tavern)).instruments.flute).toEqual(tavern.instruments!.flute);
  });
});
