import { describe, expect, it, vi } from 'vitest';
import { Library } from '../../../src/audio/score/library.js';
import { stemForm } from '../../../src/audio/stems/form.js';

const MEGABYTE = 1e6;
const section = (...files) => ({ bpm: 240, layers: files.map((src) => ({ src, bars: 1 })) });

/** A library whose files each last a second, and take a megabyte. */
function open(sections, budget) {
  const loads: string[] = [];
  const freed: string[] = [];
  const broken = new Set<string>();
  const loaders = {
    context: { sampleRate: MEGABYTE / 8 },
    async loadSection({ spec }, _score, files) {
      const make = async (src) => {
        loads.push(src);
        if (broken.has(src)) throw new Error(`Could not load ${src}`);
        return { dispose: () => freed.push(src) };
      };
      await Promise.all(
        spec.layers.map(({ src }) =>
          files.share(
            src,
            () => make(src),
            () => MEGABYTE,
          ),
        ),
      );
      return { form: stemForm(spec, false) };
    },
  };
  const life = new AbortController();
  const library = new Library(
    { version: 1, sections },
    loaders as never,
    {} as never,
    budget * MEGABYTE,
    life.signal,
  );
  const named = (name) => library.sections.named.get(name)!;
  return {
    library,
    loads,
    freed,
    broken,
    life,
    named,
    inMemory: () =>
      Object.keys(sections)
        .filter((name) => named(name).music)
        .join(''),
    need: (name, playing, now = 0) =>
      vi.waitUntil(() => library.need([named(name)], [named(playing)], now), { interval: 1 }),
  };
}

describe('under a memory budget', () => {
  it('sections load when called for, and the longest unused is freed', async () => {
    const { library, named, need, inMemory, freed } = open(
      { a: section('a'), b: section('b'), c: section('c') },
      2,
    );
    await library.preload([named('b')]);
    expect(inMemory()).toBe('ab');
    await need('a', 'b');
    await need('c', 'a');
    expect([inMemory(), freed]).toEqual(['ac', ['b']]);
  });

  it('a shared file counts once, and stays until its last section goes', async () => {
    const sections = { a: section('bed', 'a'), b: section('bed', 'b'), c: section('c') };
    const { library, named, need, inMemory, loads, freed, life } = open(sections, 3);
    await library.preload([named('a')]);
    expect([inMemory(), loads]).toEqual(['ab', ['bed', 'a', 'b']]);
    await need('c', 'b');
    expect([inMemory(), freed]).toEqual(['bc', ['a']]);
    life.abort();
    expect([inMemory(), freed.length]).toEqual(['', 4]);
  });

  it('a section that fails is reported, and tried again after 10 s', async () => {
    const { library, named, need, broken, loads } = open({ a: section('a'), b: section('b') }, 0);
    expect(await library.preload([named('a')])).toEqual(['Section a is larger than memoryBudget.']);
    const report = (library.report = vi.fn());
    broken.add('b');
    library.need([named('b')], [], 0);
    await vi.waitUntil(() => report.mock.calls.length > 0);
    broken.clear();
    expect([library.need([named('b')], [], 9), loads]).toEqual([false, ['a', 'b']]);
    await need('b', 'a', 10);
  });

  it("a score leaves another score's sections alone", () => {
    const [old, next] = [open({ a: section('a') }, 1), open({ a: section('a') }, 1)];
    expect([next.library.need([old.named('a')], [], 0), next.loads]).toEqual([true, []]);
  });
});
