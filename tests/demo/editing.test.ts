import fc from 'fast-check';
import { type Curve, parseProfile, sampleCurve } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { type Path, valueAt, withValueAt } from '../../demo/base/path.js';
import { colourAt } from '../../demo/tune/curves/colours.js';
import { MAPPINGS } from '../../demo/base/mappings.js';
import { addPoint, fitOutput, gapBeside, movePoint, removePoint } from '../../demo/tune/curves/points.js';
import { isHeard, mixed, toggled } from '../../demo/tune/mix.js';
import { readableJson } from '../../demo/base/json.js';

const defaults = parseProfile();

function curvePaths(value: unknown, path: Path = []): string[] {
  if (Array.isArray(value)) return [path.join('.')];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => curvePaths(item, [...path, key]));
}

describe('the mappings on show', () => {
  it('are all the curves that a profile has', () => {
    expect(MAPPINGS.map(({ path }) => path.join('.')).sort()).toEqual(
      curvePaths({ ...defaults, moods: {} }).sort(),
    );
  });

  it.each(MAPPINGS.filter(({ axis }) => axis))(
    'plot $name over exactly the range that the engine accepts',
    ({ path, axis }) => {
      const { min, max, step } = axis!;
      const accept = (output: number) => parseProfile(withValueAt(defaults, path, [[0, output]]));
      expect(valueAt(accept(min), path)).toEqual([[0, min]]);
      expect(valueAt(accept(max), path)).toEqual([[0, max]]);
      expect(() => accept(min - step)).toThrow(/expected a number/);
      expect(() => accept(max + step)).toThrow(/expected a number/);
    },
  );
});

describe('editing a curve', () => {
  it('leaves one that the engine accepts, wherever points are dragged, added or removed', () => {
    const axis = { min: 30, max: 240, step: 1 };
    const anywhere = fc.double({ min: -2, max: 3, noNaN: true });
    const edit = fc.tuple(fc.constantFrom('move', 'add', 'remove'), fc.nat(), anywhere, anywhere);
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 30 }), (edits) => {
        let curve: Curve = [
          [0.123, 60],
          [0.127, 160],
        ];
        for (const [kind, pick, tension, height] of edits) {
          const [index, output] = [pick % curve.length, fitOutput(height * 240, axis)];
          if (kind === 'move') curve = movePoint(curve, index, tension, output);
          else curve = kind === 'add' ? addPoint(curve, tension, output)[0] : removePoint(curve, index);
          expect(parseProfile({ bpm: curve }).bpm).toEqual(curve);
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('stops a point at its neighbour, and writes round figures', () => {
    const curve: Curve = [
      [0, 0],
      [0.2, 0.5],
      [0.6, 1],
    ];
    expect(movePoint(curve, 1, 0.9, 0.5)[1]).toEqual([0.6, 0.5]);
    expect(movePoint(curve, 1, 0.1 + 0.2, fitOutput(0.1 + 0.6, { min: 0, max: 1, step: 0.01 }))[1]).toEqual([
      0.3, 0.7,
    ]);
  });

  it('adds from the keyboard in the wider gap', () => {
    expect(
      gapBeside(
        [
          [0, 0],
          [0.8, 1],
        ],
        1,
      ),
    ).toBe(0.4);
    expect(gapBeside([[0, 0]], 0)).toBe(0.5);
  });

  it('blends colours channel by channel, and holds them past the ends', () => {
    const curve: Curve<string> = [
      [0.2, '#000aff'],
      [0.6, '#ff0a01'],
    ];
    expect([0, 0.3, 1].map((value) => colourAt(curve, value))).toEqual(['#000aff', '#400ac0', '#ff0a01']);
  });
});

describe('solo and mute', () => {
  const none = { muted: [], soloed: [] };
  const sounding = (mix) =>
    Object.entries(mixed(defaults, mix).audio.layers)
      .filter(([, curve]) => [0, 0.6, 1].some((value) => sampleCurve(curve, value) > 0))
      .map(([name]) => name);

  it('silence the muted layer, or all but the soloed ones', () => {
    expect(sounding(toggled(none, 'muted', 'pad'))).toEqual(sounding(none).filter((name) => name !== 'pad'));
    expect(sounding({ muted: ['bass'], soloed: ['bass', 'heartbeat'] })).toEqual(['bass', 'heartbeat']);
    expect(isHeard(toggled(toggled(none, 'soloed', 'pad'), 'soloed', 'pad'), 'bass')).toBe(true);
  });
});

describe('an exported file', () => {
  it('reads back as the same JSON', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        expect(JSON.parse(readableJson(value))).toEqual(JSON.parse(JSON.stringify(value)));
      }),
      { seed: 1 },
    );
  });

  it('has each curve on one line', () => {
    expect(
      readableJson({
        bpm: [
          [0, 60],
          [1, 160],
        ],
      }),
    ).toBe('{\n  "bpm": [[0, 60], [1, 160]]\n}\n');
  });
});
