import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { line, midiFile } from '../midi/files.js';
import { oggBank, sineBank } from '../styles/sampled/banks.js';
import { open, servePage } from '../support/site.js';

// What the page puts on its window.
declare const renderAudio;

servePage();

/** The peak of one note of a bank, or the error. */
function render(page, bank: ArrayBuffer): Promise<number | string> {
  const files = [midiFile([[line('A4:4')]]), bank].map((bytes) => [...new Uint8Array(bytes)]);
  return page.evaluate(async (lists) => {
    const [song, font] = lists.map((list) => new Blob([Uint8Array.from(list)]));
    const builtIn = { ambient: false, heartbeat: false };
    const score = { version: 1, soundFont: 'font', builtIn, sections: { a: { midi: 'song' } } };
    return renderAudio({ duration: 0.5 }, { score, files: { song, font }, sampleRate: 16000 }).then(
      (sound) => Math.max(...sound.getChannelData(0)),
      (error) => error.message,
    );
  }, files);
}

it.each(['no-wasm', 'strict'])(
  'under the policy %s, plays the built-in music and an SF2, and says what an SF3 needs',
  async (policy) => {
    const { page, errors, sounds } = await open(`?${policy}`);
    await page.keyboard.press('a');
    await sounds();
    await page.evaluate(() => window['audio'].dispose());
    expect(await render(page, sineBank())).toBeGreaterThan(0.01);
    expect(await render(page, oggBank(readFileSync('tests/fixtures/audio/sine.ogg')))).toContain(
      "Allow 'wasm-unsafe-eval'",
    );
    expect(errors.filter((error) => !/Content Security Policy/i.test(error))).toEqual([]);
  },
);
