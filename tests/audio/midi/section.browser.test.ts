// MIDI sections, rendered through the whole engine. The instruments are sines, so that each note can be measured.
import { renderAudio } from 'tension-engine/audio';
import { describe, expect, it } from 'vitest';
import { sineBank } from '../styles/sampled/banks.js';
import { rms, slice, soundOf } from '../support/analysis.js';
import { ALONE, amplitudeAt, INSTANT, sine, timeline, wav } from '../support/stems.js';
import { bend, control, line, marker, metre, midiFile, name, note, program, tempo } from './files.js';

const hzOf = (pitch) => 440 * 2 ** ((pitch - 69) / 12);
const [A4, C5, E5, A5] = [69, 72, 76, 81];
const styles = { dry: { reverb: 0 } };

/** At 120 BPM unless told otherwise, so a beat is half a second. `files` holds each section's tracks. */
async function render(sections, script, { bpm = 120, score = {}, files = {}, ...options } = {}) {
  const blobs = Object.entries(sections).map(([key, { tracks }]) => [
    `${key}.mid`,
    new Blob([midiFile(tracks)]),
  ]);
  const steps = [];
  const sound = await renderAudio(script, {
    sampleRate: 16000,
    styles,
    profile: {
      ...INSTANT,
      bpm: typeof bpm === 'number' ? [[0, bpm]] : bpm,
      audio: { style: 'dry', brightness: [[0, 1]], stingers: { boss: null } },
    },
    files: { ...Object.fromEntries(blobs), 'bank.sf2': new Blob([sineBank()]), ...files },
    score: {
      version: 1,
      builtIn: { ...ALONE, riser: false },
      soundFont: 'bank.sf2',
      sections: Object.fromEntries(
        Object.entries(sections).map(([key, { tracks: _tracks, ...rest }]) => [
          key,
          { midi: `${key}.mid`, follow: true, ...rest },
        ]),
      ),
      ...score,
    },
    onStep: (step) => steps.push(step),
    ...options,
  });
  const level = (pitch, time) => amplitudeAt(sound, hzOf(pitch), time, 0.06);
  /** Which of `pitches` sound at each time. */
  const heard = (pitches, ...times) =>
    times.map((time) => pitches.filter((pitch) => level(pitch, time) > 0.2 * FULL));
  return { sound, steps, level, heard };
}
/** The amplitude of a note at velocity 100. */
const FULL = 0.2 * 0.4 * 0.5 * (100 / 127) ** 2;
const play = (tracks, duration, options?) => render({ a: { tracks } }, { duration }, options);

/** When a sound begins after silence. */
function starts(sound) {
  const times = [];
  let last = -Infinity;
  sound.getChannelData(0).forEach((sample, i) => {
    if (Math.abs(sample) < 0.001) return;
    if (i - last > 0.02 * sound.sampleRate) times.push(i / sound.sampleRate);
    last = i;
  });
  return times;
}
/** The mixer delays everything by a few milliseconds. Each time is held to half a millisecond of the first. */
const near = (times, [first]) => times.map((time) => expect.closeTo(time + Math.min(first, 0.012), 3));

describe('a MIDI section', () => {
  it.each([60, 160])("plays triplets and loose timing at the bus's %i BPM, and loops", async (bpm) => {
    const beats = [0, 1 / 3, 2 / 3, 1.55, 3.0625];
    const { sound } = await play(
      [[tempo(0, 97), ...beats.map((beat) => note(beat, 0.1, A5))]],
      (8 * 60) / bpm - 0.01,
      { bpm },
    );
    expect(starts(sound)).toEqual(
      near(
        [...beats, ...beats.map((beat) => beat + 4)].map((beat) => (beat * 60) / bpm),
        starts(sound),
      ),
    );
  });

  it('leans from its own tempo unless it is told to follow', async () => {
    const a = { tracks: [[tempo(0, 200), note(0, 0.1, A5), note(3, 0.1, A5)]], follow: undefined };
    const { sound } = await render({ a }, { duration: 1.2 }, { bpm: 60 });
    expect(starts(sound)).toEqual(near([0, (3 * 60) / 170], starts(sound)));
  });

  it("keeps changes of tempo and metre, and the bus's bars follow", async () => {
    const clicks = [0, 3, 6.5].map((beat) => note(beat, 0.1, A5));
    const { sound, steps } = await play(
      [[metre(0, 3, 4), tempo(0, 100), metre(3, 7, 8), tempo(3, 200), ...clicks]],
      3.5,
    );
    expect(starts(sound)).toEqual(near([0, 1.5, 2.375, 3.25], starts(sound)));
    expect(
      steps.filter(({ step }) => step === 0).map(({ time, beatsPerBar, bpm }) => [time, beatsPerBar, bpm]),
    ).toEqual(
      [
        [0, 3, 120],
        [1.5, 3.5, 240],
        [2.375, 3.5, 240],
        [3.25, 3, 120],
      ].map((row) => row.map((it) => expect.closeTo(it, 6))),
    );
  });

  it('plays a pickup before each first downbeat, and an intro only once', async () => {
    const pickup = await play([[metre(0, 1, 4), metre(1, 4, 4), line('E5 A4:3')]], 3.5);
    const downbeats = pickup.steps.filter(({ step }) => step === 0).map(({ time }) => time);
    expect(downbeats[1] - downbeats[0]).toBeCloseTo(2);
    expect(pickup.heard([A4, E5], ...downbeats.flatMap((time) => [time - 0.25, time + 0.25]))).toEqual([
      [E5],
      [A4],
      [E5],
      [A4],
    ]);
    const intro = await play([[marker(4, 'loopStart'), line('E5:4 A4:4')]], 4.5);
    expect(intro.heard([A4, E5], 1, 3, 4.25)).toEqual([[E5], [A4], [A4]]);
  });

  it('obeys velocity, volume, pedal, bend, pan, programs and drums', async () => {
    const { sound, level, heard } = await play(
      [
        [
          note(0, 1, A4),
          note(1, 1, A4, 50),
          note(2, 0.2, A4),
          control(2.1, 64, 127),
          control(3, 7, 50),
          control(4, 64, 0),
          control(4.5, 7, 100),
          note(5, 2, A4),
          bend(5.5, 8191),
          bend(6, 0),
          control(6, 10, 0),
          program(1, 0, 7),
          note(7, 1, A4),
        ],
        [note(4.4, 0.01, 38, 100, 9)],
      ],
      4,
    );
    const ratios = [0.25, 0.75, 1.3, 1.75, 2.4].map((time) => level(A4, time) / FULL);
    expect(ratios).toEqual([1, 0.25, 1, 0.25, 0].map((ratio) => expect.closeTo(ratio, 1)));
    expect(amplitudeAt(sound, 3000, 2.27) / FULL).toBeGreaterThan(0.8);
    expect(heard([A4, A4 + 2, A5], 2.6, 2.9, 3.25, 3.75)).toEqual([[A4], [A4 + 2], [A4], [A5]]);
    expect(rms(slice(soundOf([sound.getChannelData(1)], sound.sampleRate), 3.1, 3.4))).toBeLessThan(-80);
  });

  it('plays the mod wheel as a vibrato', async () => {
    const { sound } = await play([[note(0, 4, A5), control(2, 1, 127)]], 2);
    const data = sound.getChannelData(0);
    /** How far the pitch moves in half a second, in semitones, by the time that ten cycles take. */
    const spread = (from) => {
      const crossings = [];
      for (let i = from * 16000; i < (from + 0.5) * 16000; i++)
        if (data[i] <= 0 && data[i + 1] > 0) crossings.push(i + data[i] / (data[i] - data[i + 1]));
      const periods = crossings.slice(10).map((at, i) => at - crossings[i]);
      return 12 * Math.log2(Math.max(...periods) / Math.min(...periods));
    };
    expect(spread(0.25)).toBeLessThan(0.01);
    // Half a semitone either way, less what the ten cycles smooth off the peaks.
    expect(spread(1.25)).toBeCloseTo(0.9, 1);
  });

  it('ends a held note on its beat while the tempo changes under it', async () => {
    const script = { duration: 4, onUpdate: timeline([0.2, (bus) => bus.setTension(5)]) };
    const { steps, heard } = await render({ a: { tracks: [[line('A4:4 E5:4')]] } }, script, {
      bpm: [
        [0, 60],
        [1, 180],
      ],
    });
    const { time } = steps.find(({ bar }) => bar === 1);
    expect(time).toBeLessThan(3);
    expect(heard([A4, E5], time - 0.05, time + 0.07)).toEqual([[A4], [E5]]);
  });

  it('tells the harmony of its notes', async () => {
    const { steps } = await play([[line('A2+C4+E4:4 E2+G#3+B3:4 A2+C4+E4:4')]], 3);
    expect([0, 16].map((step) => steps[step].harmony)).toMatchObject([
      { key: 'A', chord: [9, 0, 4] },
      { key: 'A', chord: [4, 8, 11] },
    ]);
  });

  it('brings layers in and out by level, even in the middle of a note', async () => {
    const tracks = [
      [name('Low'), line('A4:16')],
      [name('High'), line('E5:16', { channel: 1 })],
      [line('C5:16', { channel: 2 })],
    ];
    const layers = [
      { track: 'Low', to: 2 },
      { track: 'Low', instrument: 1, from: 3 },
      { track: 2, from: 4 },
    ];
    const { heard } = await render(
      { a: { tracks, layers } },
      {
        duration: 3,
        levels: [
          [1, 1],
          [1.01, 5],
        ],
      },
    );
    expect(heard([A4, C5, E5, A5], 0.5, 2.5)).toEqual([
      [A4, C5],
      [C5, E5, A5],
    ]);
  });
});

describe('a change of section', () => {
  const calm = { tracks: [[line('A4:16')]], levels: [1, 3] };
  const fight = { tracks: [[line('E5:16')]], levels: [4, 5] };
  const rising = {
    duration: 5,
    levels: [
      [0.5, 1],
      [0.51, 5],
    ],
  };

  it('comes on the bar line, and ends the notes that were held', async () => {
    const { heard } = await render({ calm, fight }, rising);
    expect(heard([A4, E5], 1.9, 2.3, 4.5)).toEqual([[A4], [E5], [E5]]);
  });

  it('crossfades at equal power, to stems too', async () => {
    const score = {
      transitions: [{ fade: 2 }],
      sections: {
        calm: { midi: 'calm.mid', levels: [1, 3] },
        fight: { bpm: 120, levels: [4, 5], layers: [{ src: 'e.wav', bars: 2 }] },
      },
    };
    const { level, heard } = await render({ calm }, rising, {
      score,
      files: { 'e.wav': wav(4, sine(hzOf(E5), FULL)) },
    });
    for (const time of [2.3, 3, 3.7])
      expect(Math.hypot(level(A4, time), level(E5, time)) / FULL).toBeCloseTo(1, 1);
    expect(heard([A4, E5], 1.9, 3, 4.2)).toEqual([[A4], [A4, E5], [E5]]);
  });

  it('lands with an anticipation', async () => {
    let landed;
    const onUpdate = timeline([
      0.5,
      (bus) => bus.anticipate(5, 'BOSS', { bars: 1, onLand: () => (landed = bus.frame.time) }),
    ]);
    const { heard } = await render({ calm, fight }, { duration: 5, onUpdate });
    expect(landed).toBeCloseTo(2 * Math.round(landed / 2), 1);
    expect(heard([A4, E5], landed - 0.1, landed + 0.3)).toEqual([[A4], [E5]]);
  });

  it('follows a section that plays once', async () => {
    const sting = { tracks: [[line('C5:4')]], once: true, next: 'calm' };
    const { heard } = await render({ sting, calm }, { duration: 3 });
    expect(heard([A4, C5], 1.9, 2.3)).toEqual([[C5], [A4]]);
  });
});

describe('sampled instruments', () => {
  const files = { 'a4.wav': wav(1, sine(440)), 'a5.wav': wav(1, sine(1760, 0.02)) };
  // The upper file is an octave sharp, which tells which of them plays. There is no a2.wav, and no note needs it.
  const urls = { A2: 'a2.wav', A4: 'a4.wav', 81: ['missing.ogg', 'a5.wav'] };

  it.each([
    ['a layer names', { layers: [{ track: 1, instrument: 'glass' }] }, {}],
    ['take over a program', {}, { programs: [11] }],
  ])('that %s play the nearest file, at one level', async (_, section, more) => {
    const tracks = [[program(11), line('C5 -:1 E5')]];
    const { level } = await render(
      { a: { tracks, ...section } },
      { duration: 1.5 },
      { files, score: { instruments: { glass: { urls, ...more } } } },
    );
    expect(level(C5, 0.25)).toBeGreaterThan(0.03);
    expect(level(E5 + 12, 1.25) / level(C5, 0.25)).toBeCloseTo(1, 1);
  });

  it.each([
    [
      'files',
      (url) => ({ instruments: { glass: { layer: 'motif', note: 69, urls: { A4: url(files['a4.wav']) } } } }),
    ],
    [
      'a SoundFont',
      (url) => ({
        soundFont: url(new Blob([sineBank()])),
        instruments: { glass: { layer: 'motif', note: 57, program: 1 } },
      }),
    ],
  ])("play a style's own music from %s", async (_, styleOf) => {
    const levels = [
      { scale: [0, 2, 4, 5, 7, 9, 11], voicing: [0, 2, 4], progressions: ['1111'], parts: { glass: 'X' } },
    ];
    const own = { ...styleOf((blob) => URL.createObjectURL(blob)), levels, rooms: {}, humanize: 0 };
    const options = {
      sampleRate: 16000,
      styles: { own },
      profile: { audio: { style: 'own', key: 'C' } },
      volumes: { ambient: 0, heartbeat: 0 },
    };
    const sound = await renderAudio({ duration: 0.6, levels: [[0, 3]] }, options);
    expect(20 * Math.log10(amplitudeAt(sound, hzOf(C5), 0.3, 0.1) / Math.SQRT2)).toBeCloseTo(
      rms(slice(sound, 0.25, 0.35)),
      -0.5,
    );
    expect(rms(sound)).toBeGreaterThan(-50);
  });
});

it.each([
  [
    'a broken file',
    { files: { 'a.mid': new Blob(['MThd\0\0\0\x06']) } },
    'a.mid (damaged MIDI file: it is cut short)',
  ],
  ['a broken SoundFont', { files: { 'bank.sf2': new Blob(['nonsense']) } }, 'bank.sf2 (not a SoundFont)'],
  [
    'an unknown instrument',
    { score: { sections: { a: { midi: 'a.mid', layers: [{ track: 1, instrument: 'kazoo' }] } } } },
    /instrument: expected one of .*flute.*"kazoo"/,
  ],
])('%s is refused by name', async (_, options, message) => {
  await expect(play([[line('C4')]], 1, options)).rejects.toThrow(message);
});
