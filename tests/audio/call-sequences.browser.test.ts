import fc from 'fast-check';
import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { expect, it, onTestFinished } from 'vitest';
import { eventually } from './support/live.js';
import { INSTANT, sine, wav } from './support/stems.js';

const layers = [{ src: 'tone', bars: 1, pickupBeats: 1 }];
const score = { version: 1 as const, sections: { a: { bpm: 200, beatsPerBar: 3, levels: [2, 5], layers } } };
const files = { tone: wav(1.2, sine(500)) };

const CALLS: Record<string, (audio: TensionAudio, bus: TensionBus) => unknown> = {
  start: (audio) => void audio.start(),
  stop: (audio) => audio.stop(),
  pause: (audio) => audio.pause(),
  resume: (audio) => audio.resume(),
  duck: (audio) => audio.duck({ duration: 0.01 }),
  mute: (audio) => audio.setVolume('music', 0),
  load: (audio) => audio.loadScore(score, { files }).catch((error) => expect(error.name).toBe('AbortError')),
  unload: (audio) => audio.loadScore(null).catch((error) => expect(error.name).toBe('AbortError')),
  boss: (_, bus) => bus.setTension(5, 'BOSS'),
  shop: (_, bus) => bus.setTension(3, 'SHOP'),
  anticipate: (_, bus) => bus.anticipate(4, 'ELITE', { bars: 0.5 }),
  cue: (_, bus) => bus.cue('victory'),
  rekey: (_, bus) => bus.setProfile({ ...INSTANT, audio: { key: 'A' } }),
  reset: (_, bus) => bus.reset(),
  wait: () => new Promise((resolve) => setTimeout(resolve, 30)),
};

it('comes through any sequence of calls, from listeners too, with no error and a beat that only rises', async () => {
  const context = new AudioContext();
  onTestFinished(() => context.close());
  const call = fc.tuple(
    fc.constantFrom(...Object.keys(CALLS)),
    fc.constantFrom(...(['direct', 'direct', 'state', 'step'] as const)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(call, { minLength: 8, maxLength: 20 }), async (calls) => {
      const bus = new TensionBus({ profile: INSTANT });
      const errors: Error[] = [];
      bus.on('error', (error) => errors.push(error));
      const audio = new TensionAudio(bus, { context });
      const subscriptions: (() => void)[] = [];
      try {
        await audio.start();
        for (const [name, from] of calls) {
          const beat = bus.beat();
          if (from === 'direct') await CALLS[name]!(audio, bus);
          else {
            const off = audio.on(from, () => (off(), void CALLS[name]!(audio, bus)));
            subscriptions.push(off);
          }
          bus.update(0.3);
          expect(bus.beat()).toBeGreaterThanOrEqual(beat);
          expect(audio.bpm).toBeGreaterThan(59.99);
        }
        for (const off of subscriptions) off();
        await audio.start();
        expect(audio.state).toBe('running');
        const beat = bus.beat();
        await eventually(() => bus.beat()).toBeGreaterThan(beat);
      } finally {
        bus.dispose();
      }
      for (const [name] of calls) if (name !== 'wait') await CALLS[name]!(audio, bus);
      expect([audio.state, errors]).toEqual(['disposed', []]);
    }),
    { seed: 1, numRuns: 12, endOnFailure: true },
  );
});
