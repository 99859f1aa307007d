import { readFile } from 'node:fs/promises';
import type { Locator, Page } from 'playwright';
import { expect } from 'vitest';

/** The narrowest window that still has the two-column layout. Software WebGL pays for every pixel. */
export const SMALL_DESKTOP = { viewport: { width: 1024, height: 660 } };

/** Polls for as long as a loaded machine may need. */
export function soon<Value>(read: () => Promise<Value>) {
  return expect.poll(read, { timeout: 60_000, interval: 40 });
}

export function readout(page: Page, name: string): Promise<string> {
  return page.locator(`[data-readout="${name}"]`).innerText();
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** Draws the canvas small for tests that read its pixels. For the rest it has no size, and so is not drawn. */
export async function showPicture(page: Page, shown: boolean): Promise<void> {
  await page.evaluate((show) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`.stage-picture { ${show ? 'width: 200px; height: 110px' : 'display: none'} }`);
    document.adoptedStyleSheets = [sheet];
  }, shown);
}

/** The mean colour, 0..255, of a strip of the canvas between two shares of its width. */
export function meanColour(
  page: Page,
  from = 0,
  to = 1,
): Promise<{ red: number; blue: number; light: number }> {
  return page.locator('.stage canvas').evaluate(
    async (canvas: HTMLCanvasElement, [left, right]) => {
      // Straight after the page's own drawing, before the buffer is presented and cleared.
      await new Promise(requestAnimationFrame);
      const copy = new OffscreenCanvas(64, 32).getContext('2d', { willReadFrequently: true })!;
      copy.drawImage(
        canvas,
        left! * canvas.width,
        0,
        (right! - left!) * canvas.width,
        canvas.height,
        0,
        0,
        64,
        32,
      );
      const { data } = copy.getImageData(0, 0, 64, 32);
      const [red, green, blue] = [0, 1, 2].map(
        (channel) => data.reduce((sum, byte, i) => sum + (i % 4 === channel ? byte : 0), 0) / (64 * 32),
      );
      return { red: red!, blue: blue!, light: (red! + green! + blue!) / 3 };
    },
    [from, to],
  );
}

/** How full a layer's meter is, 0..1. The meters are fed by analysers on the live audio graph. */
export function meter(page: Page, layer: string): Promise<number> {
  return page.evaluate(
    (name) =>
      Number(
        document
          .querySelector<HTMLElement>(`[data-meter="${name}"] > span`)
          ?.style.getPropertyValue('--fill') ?? 0,
      ),
    layer,
  );
}

export async function downloaded(page: Page, trigger: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return readFile(await download.path());
}

export function fileOf(name: string, content: string | Uint8Array) {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
}

/** Drops files on the page, as from a file manager. */
export async function drop(page: Page, files: ReturnType<typeof fileOf>[]): Promise<void> {
  await page.evaluate(
    (encoded) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of encoded)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64!), (c) => c.charCodeAt(0))], name!));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    files.map(({ name, buffer }) => [name, buffer.toString('base64')]),
  );
}

/** Waits for a problem to be shown, dismisses it, and returns its text. */
export async function takeProblem(page: Page): Promise<string> {
  const message = page.locator('.message.problem');
  const text = await message.innerText();
  await button(message, 'Dismiss').click();
  return text;
}

/** By how many pixels the page is wider than the window that it was given. */
export async function sidewaysOverflow(page: Page): Promise<number> {
  return (await page.evaluate(() => document.documentElement.scrollWidth)) - page.viewportSize()!.width;
}

export function sineWav(seconds: number, hertz: number): Buffer {
  const samples = Int16Array.from(
    { length: seconds * 8000 },
    (_, i) => 8000 * Math.sin((2 * Math.PI * hertz * i) / 8000),
  );
  const header = Buffer.from(
    'RIFF____WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data____',
    'latin1',
  );
  header.writeUInt32LE(36 + samples.byteLength, 4);
  header.writeUInt32LE(samples.byteLength, 40);
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}
