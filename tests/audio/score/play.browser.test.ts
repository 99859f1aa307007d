import { afterEach, describe, expect, it, vi } from 'vitest';
import { midiFile, note } from '../../../scripts/write-midi.mjs';
import { eventually, live, runGame } from '../support/live.js';
import { ALONE, amplitudeAt, sine, wav } from '../support/stems.js';

const song = (name, hz, seconds = 1) => new File([wav(seconds, sine(hz))], name);

afterEach(() => vi.restoreAllMocks());

/** Stands in for the network, and returns the list of what it is asked for. */
function serve(answer: (name: string) => Blob | Promise<Blob>): string[] {
  const asked: string[] = [];
  vi.spyOn(window, 'fetch').mockImplementation(async (url) => {
    asked.push((url as URL).pathname.split('/').at(-1)!);
    return new Response(await answer(asked.at(-1)!));
  });
  return asked;
}

describe('play', () => {
  it('crossfades between songs and MIDI, told apart by their bytes, and null ends it', async () => {
    const { audio, sound, listen, errors } = await live();
    await audio.play(song('title.mid', 1000));
    await eventually(() => audio.section).toBe('title');
    const started = new Promise<number>((resolve) => audio.on('sectionStart', ({ time }) => resolve(time)));
    await audio.play(song('battle.wav', 2000), { fade: 1 });
    const start = await started;
    await listen(1.7);
    const levelsAt = (time) => [1000, 2000].map((hz) => amplitudeAt(sound, hz, start + time) / 0.2);
    for (const level of levelsAt(0.5)) expect(level).toBeCloseTo(Math.SQRT1_2, 1);
    expect(levelsAt(1.2).map(Math.round)).toEqual([0, 1]);
    await audio.play(new File([new Uint8Array(midiFile([[note(0, 4, 69)]]))], 'tune.mp3'));
    await eventually(() => audio.section).toBe('tune');
    await audio.play(null);
    await eventually(() => audio.section).toBeNull();
    expect(errors).toEqual([]);
  });

  it('resolves quietly when a later call or dispose overtakes it', async () => {
    const { audio, errors } = await live();
    const overtaken = [audio.play(song('a.wav', 1000)), audio.play(null), audio.play(song('b.wav', 1000))];
    await audio.play(song('c.wav', 1000));
    await eventually(() => audio.section).toBe('c');
    overtaken.push(audio.play(song('d.wav', 1000)));
    audio.dispose();
    expect([await Promise.all(overtaken), errors]).toEqual([Array(4).fill({ warnings: [] }), []]);
  });

  it('names a file that is no music or too long, and the music goes on, also when it is asked for again', async () => {
    const { audio, sound, listen } = await live();
    const decode = vi.spyOn(audio.context, 'decodeAudioData');
    const endless = new Uint32Array(await wav(1, sine(100)).arrayBuffer());
    // Its header now says that a second takes 100 bytes.
    endless[7] = 100;
    const files = {
      'title.wav': song('', 1000),
      'long.wav': new Blob([endless]),
      'score.json': new Blob(['{ "version": 1 }']),
      'cover.png': new Blob(['\x89PNG and so on']),
    };
    const asked = serve((name) => files[name]);
    const starts = vi.fn();
    audio.on('sectionStart', starts);
    await audio.play('title.wav');
    await expect(audio.play('long.wav')).rejects.toThrow(/long.wav \(it lasts over 32 minutes.* 15\)/);
    await expect(audio.play('score.json')).rejects.toThrow(/score.json.*loadScore/);
    expect(decode).toHaveBeenCalledOnce();
    await expect(audio.play('cover.png')).rejects.toThrow(/cover.png \(could not decode/);
    await expect(audio.play('title.wav', { loop: true } as never)).rejects.toThrow(/play.*loop/);
    await audio.play('title.wav');
    await eventually(() => audio.section).toBe('title');
    expect(amplitudeAt(sound, 1000, await listen(0.5))).toBeCloseTo(0.2, 1);
    expect([asked, starts.mock.calls.length]).toEqual([Object.keys(files), 1]);
  });
});

it('of ten songs, only those that the game calls for are fetched', async () => {
  const { audio, bus } = await live();
  runGame(bus);
  const asked = serve(() => song('', 1000));
  const sections = Object.fromEntries(
    Array.from({ length: 10 }, (_, i) => [`song${i}`, { song: `${i}.wav`, rooms: [`ROOM${i}`] }]),
  );
  const enter = (room) => (bus.setTension(1, room), bus.update(0));
  enter('ROOM6');
  await audio.loadScore({ version: 1, builtIn: ALONE, sections, transitions: [{ at: 'now' }] });
  await eventually(() => audio.section).toBe('song6');
  enter('ROOM2');
  await eventually(() => audio.section).toBe('song2');
  expect(asked).toEqual(['6.wav', '2.wav']);
});

describe('a score of stems', () => {
  const section = (src, levels) => ({ bpm: 240, levels, layers: [{ src, bars: 1 }] });
  const scoreOf = (sections) => ({ version: 1 as const, builtIn: ALONE, sections });

  it('starts with the section that is needed, and no built-in music before it', async () => {
    const { audio, sound, listen, context } = await live();
    const [first, rest] = [0, 1].map(() => Promise.withResolvers<Blob>());
    const asked = serve((name) => (name === 'calm' ? first : rest)!.promise);
    const loading = audio.loadScore(
      scoreOf({ fight: section('fight', [3, 5]), calm: section('calm', [1, 2]) }),
    );
    await eventually(() => asked).toEqual(['calm']);
    await listen(0.5);
    expect(
      sound
        .getChannelData(0)
        .subarray(0, context.currentTime * 48000)
        .some(Boolean),
    ).toBe(false);
    first!.resolve(song('', 1000));
    await eventually(() => audio.section).toBe('calm');
    rest!.resolve(song('', 2000));
    expect([await loading, asked]).toEqual([{ warnings: [] }, ['calm', 'fight']]);
  });

  it('decodes no section ahead that the budget has no room for, whatever its bars say', async () => {
    const { audio } = await live();
    const decode = vi.spyOn(audio.context, 'decodeAudioData');
    const ringing = { bpm: 240, levels: [5, 5], layers: [{ src: 'long', bars: 1, tail: true }] };
    const files = { calm: song('', 1000), long: song('', 2000, 10) };
    await audio.loadScore(scoreOf({ calm: section('calm', [1, 2]), ringing }), { files, memoryBudget: 1e6 });
    expect(decode).toHaveBeenCalledOnce();
  });

  it('is not silenced by a solo in the score before it', async () => {
    const { audio } = await live();
    const files = { drums: song('', 1000), flute: song('', 2000) };
    await audio.loadScore(scoreOf({ a: section('drums', [1, 5]) }), { files });
    audio.solo('drums');
    await audio.loadScore(scoreOf({ b: section('flute', [1, 5]) }), { files });
    await eventually(() => audio.meters()['b/flute']).toBe(1);
  });
});
