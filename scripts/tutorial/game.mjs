const PATIENCE_MILLISECONDS = 60_000;

/** Runs in the page before its scripts. Whatever reaches the speakers also reaches an analyser. */
function tapSpeakers() {
  const connect = Object.getOwnPropertyDescriptor(AudioNode.prototype, 'connect').value;
  const taps = (window.taps = new Map());
  AudioNode.prototype.connect = function (target, ...ports) {
    const { context } = this;
    if (target instanceof AudioDestinationNode && context instanceof AudioContext) {
      if (!taps.has(context)) taps.set(context, new AnalyserNode(context, { smoothingTimeConstant: 0 }));
      connect.call(this, taps.get(context));
    }
    return connect.call(this, target, ...ports);
  };
}

/** Runs in the page. `loudness` is the RMS, and `treble` the share of the power that lies above 3 kHz. */
async function measureSound(seconds) {
  const { context } = window.audio;
  const tap = window.taps.get(context);
  if (!tap || context.state !== 'running') return { loudness: 0, treble: 0 };
  const [samples, spectrum] = [new Float32Array(tap.fftSize), new Float32Array(tap.frequencyBinCount)];
  const sums = { squares: 0, count: 0, high: 0, all: 1e-30 };
  for (const end = context.currentTime + seconds; context.currentTime < end;) {
    await new Promise((resolve) => setTimeout(resolve, 40));
    tap.getFloatTimeDomainData(samples);
    tap.getFloatFrequencyData(spectrum);
    for (const sample of samples) sums.squares += sample ** 2;
    sums.count += samples.length;
    spectrum.forEach((decibels, bin) => {
      sums.all += 10 ** (decibels / 10);
      if ((bin * context.sampleRate) / tap.fftSize > 3000) sums.high += 10 ** (decibels / 10);
    });
  }
  return { loudness: Math.sqrt(sums.squares / sums.count), treble: sums.high / sums.all };
}

/** Runs in the page. The mean colour, 0..255, of the whole canvas or of a small square about a point. */
async function measureColour(point) {
  const canvas = document.querySelector('canvas');
  const area = point ? [point.x - 16, point.y - 16, 32, 32] : [0, 0, canvas.width, canvas.height];
  const copy = new OffscreenCanvas(16, 16).getContext('2d', { willReadFrequently: true });
  // Straight after the game's own drawing, before the buffer is presented and cleared.
  await new Promise(requestAnimationFrame);
  copy.drawImage(canvas, ...area, 0, 0, 16, 16);
  const { data } = copy.getImageData(0, 0, 16, 16);
  const [red, green, blue] = [0, 1, 2].map(
    (channel) => data.reduce((sum, byte, i) => sum + (i % 4 === channel ? byte : 0), 0) / 256,
  );
  return { warmth: red - blue, brightness: (red + green + blue) / 3 };
}

/** Plays the tutorial's game with a real mouse and keyboard. */
export class TutorialGame {
  #errors = [];
  /** The last two measurements, for the message of a failure. */
  #latest = [];

  /** The game is the page, or the page's iframe if it has one. */
  static async open(browser, address) {
    const game = new TutorialGame(await browser.newPage());
    await game.page.setViewportSize({ width: 816, height: 580 });
    await game.page.addInitScript(tapSpeakers);
    await game.page.goto(address);
    await game.until('the game has started', () => game.read('!!window.game').catch(() => false));
    await game.read("void window.bus?.on('error', (error) => console.error(error.message))");
    return game;
  }

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on('pageerror', (error) => this.#errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.#errors.push(message.text()));
  }

  get frame() {
    return this.page.frames().at(-1);
  }

  read(expression) {
    return this.frame.evaluate(expression);
  }

  async look(point) {
    return this.#note(await this.frame.evaluate(measureColour, point));
  }

  async listen(seconds) {
    return this.#note(await this.frame.evaluate(measureSound, seconds));
  }

  #note(figures) {
    this.#latest = [this.#latest.at(-1), figures];
    return figures;
  }

  async until(what, holds) {
    for (const end = Date.now() + PATIENCE_MILLISECONDS; !(await holds());) {
      if (Date.now() > end)
        throw new Error(
          [
            `It never happened that ${what}. Last measured: ${JSON.stringify(this.#latest)}`,
            ...this.#errors,
          ].join('\n'),
        );
      await this.page.waitForTimeout(50);
    }
  }

  /** Beside any dialog. */
  click() {
    return this.frame.locator('canvas').click({ position: { x: 20, y: 20 }, force: true });
  }

  press(name) {
    return this.frame.getByRole('button', { name }).click();
  }

  shows(heading) {
    return this.frame.getByRole('heading', { name: heading }).waitFor();
  }

  /** Starts a run from the title screen, with lives enough for a clumsy player. */
  async play() {
    await this.press('Play');
    await this.until('the run starts', () => this.read('!game.paused'));
    await this.read('game.lives = 1000');
  }

  async #pointAt({ x, y }) {
    const box = await this.frame.locator('canvas').boundingBox();
    await this.page.mouse.move(box.x + x, box.y + y);
  }

  async walkTo(place) {
    await this.#pointAt(place);
    await this.until('the hero arrives', () =>
      this.read(`Math.hypot(hero.x - ${place.x}, hero.y - ${place.y}) < 2`),
    );
  }

  async collect(count) {
    for (let next = (await this.read('game.gems')) + 1; next <= count; next++) {
      await this.until(`the hero has ${next} gems`, async () => {
        const { gems, ...place } = await this.read('({ gems: game.gems, x: gem.x, y: gem.y })');
        if (gems < next) await this.#pointAt(place);
        return gems >= next;
      });
    }
  }

  async pause() {
    await this.page.keyboard.press('KeyP');
    await this.shows('Paused');
  }

  resume() {
    return this.press('Continue');
  }

  /** Returns the errors that the page and the bus reported. */
  async close() {
    await this.page.close();
    return this.#errors;
  }
}
