import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { AssetStore } from '../../../src/audio/assets/store.js';
import { LoadedScore } from '../../../src/audio/score/loaded-score.js';
import { SectionGraph } from '../../../src/audio/score/section-graph.js';
import { stemForm } from '../../../src/audio/stems/form.js';
import { stemsKind } from '../../../src/audio/stems/kind.js';

const MEGABYTE = 1e6;
const section = (...files) => ({ bpm: 240, layers: files.map((src) => ({ src, bars: 1 })) });

/** A library whose files each last a second, and take a megabyte. */
function open(sections, budget, heldOnlyInUse = false) {
  const loads: string[] = [];
  const freed: string[] = [];
  const broken = new Set<string>();
  const loaders = {
    sampleRate: MEGABYTE / 8,
    async loadSection({ spec, assets: files }) {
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
  onTestFinished(() => life.abort());
  const { signal } = life;
  const store = new AssetStore({ context: undefined as never, signal, memoryBudget: budget * MEGABYTE });
  const graph = new SectionGraph({ version: 1, sections }, [{ ...stemsKind, heldOnlyInUse }]);
  const library = new LoadedScore(graph, loaders as never, store, signal);
  const warnings: string[] = [];
  library.warn = (warning) => warnings.push(warning);
  const named = (name) => library.sections.named.get(name)!;
  return {
    library,
    preload: (name) =>
      library
        .loadFirst([named(name)])
        .then(() => library.loadRest())
        .then(() => warnings),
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
      vi.waitUntil(() => library.need([named(name)], [named(playing)], now), {
        interval: 1,
        timeout: 10_000,
      }),
  };
}

describe('under a memory budget', () => {
  it('sections load when called for, and the longest unused is freed', async () => {
    const { preload, need, inMemory, freed } = open({ a: section('a'), b: section('b'), c: section('c') }, 2);
    await preload('b');
    expect(inMemory()).toBe('ab');
    await need('a', 'b');
    await need('c', 'a');
    expect([inMemory(), freed]).toEqual(['ac', ['b']]);
  });

  it('a shared file counts once, and stays until its last section goes', async () => {
    const sections = { a: section('bed', 'a'), b: section('bed', 'b'), c: section('c') };
    const { preload, need, inMemory, loads, freed, life } = open(sections, 3);
    await preload('a');
    expect([inMemory(), loads]).toEqual(['ab', ['bed', 'a', 'b']]);
    await need('c', 'b');
    expect([inMemory(), freed]).toEqual(['bc', ['a']]);
    life.abort();
    expect([inMemory(), freed.length]).toEqual(['', 4]);
  });

  it('a section that fails is reported, and tried again after a wait', async () => {
    const { library, preload, named, need, broken, loads } = open({ a: section('a'), b: section('b') }, 0);
    expect(await preload('a')).toEqual(['Section a is larger than memoryBudget.']);
    const report = (library.report = vi.fn());
    broken.add('b');
    library.need([named('b')], [], 0);
    await vi.waitUntil(() => report.mock.calls.length > 0);
    broken.clear();
    expect([library.need([named('b')], [], 9), loads]).toEqual([false, ['a', 'b']]);
    await need('b', 'a');
    expect(loads).toEqual(['a', 'b', 'b']);
  });

  it('a section of a kind that is held only in use loads when called for, and is freed soon after', async () => {
    const { preload, need, inMemory } = open(
      { a: section('a'), b: section('b'), c: section('c') },
      100,
      true,
    );
    await preload('b');
    expect(inMemory()).toBe('b');
    await need('c', 'b');
    await need('c', 'c', 5);
    expect(inMemory()).toBe('bc');
    await need('c', 'c', 11);
    expect(inMemory()).toBe('c');
  });

  it("a score leaves another score's sections alone", () => {
    const [old, next] = [open({ a: section('a') }, 1), open({ a: section('a') }, 1)];
    expect([next.library.need([old.named('a')], [], 0), next.loads]).toEqual([true, []]);
  });
});
