/** The longest side that is kept. A clip is copied on every frame, so it gets less. */
const MOST_PIXELS = { image: 2048, video: 1280 };
const PIXEL_ART_WIDTH = 480;

/** The visitor's own screenshot or clip, as a canvas that any renderer can take as a texture. */
export class Art {
  readonly canvas = document.createElement('canvas');
  /** So small that it is best enlarged without smoothing. */
  readonly pixelated: boolean;
  readonly #source: HTMLImageElement | HTMLVideoElement;
  #shownTime = -1;

  /** Rejects if the browser cannot show the file. */
  static async open(file: Blob, kind: 'image' | 'video'): Promise<Art> {
    const source = kind === 'image' ? new Image() : document.createElement('video');
    if (source instanceof HTMLVideoElement)
      Object.assign(source, { muted: true, loop: true, playsInline: true, preload: 'auto' });
    const loaded = await new Promise<boolean>((resolve) => {
      source.onload = source.onloadeddata = () => resolve(true);
      source.onerror = () => resolve(false);
      source.src = URL.createObjectURL(file);
    });
    const [width, height] =
      source instanceof HTMLVideoElement
        ? [source.videoWidth, source.videoHeight]
        : [source.naturalWidth, source.naturalHeight];
    if (loaded && width > 0 && height > 0) return new Art(source, width, height, MOST_PIXELS[kind]);
    URL.revokeObjectURL(source.src);
    throw new TypeError(
      kind === 'image'
        ? 'This browser cannot show it as a picture. Try PNG or JPEG.'
        : 'This browser finds no picture in it that it can play. Try MP4 (H.264) or WebM.',
    );
  }

  private constructor(
    source: HTMLImageElement | HTMLVideoElement,
    width: number,
    height: number,
    most: number,
  ) {
    const scale = Math.min(1, most / Math.max(width, height));
    this.#source = source;
    this.pixelated = width <= PIXEL_ART_WIDTH;
    this.canvas.width = Math.ceil(width * scale);
    this.canvas.height = Math.ceil(height * scale);
    this.refresh();
  }

  get aspect(): number {
    return this.canvas.width / this.canvas.height;
  }

  /** Copies the clip's present frame to the canvas. Returns its time, which changes only when the canvas has. */
  refresh(): number {
    const source = this.#source;
    const time = source instanceof HTMLVideoElement ? source.currentTime : 0;
    if (time !== this.#shownTime) {
      const context = this.canvas.getContext('2d')!;
      context.imageSmoothingQuality = 'high';
      context.drawImage(source, 0, 0, this.canvas.width, this.canvas.height);
    }
    return (this.#shownTime = time);
  }

  play(playing: boolean): void {
    if (!(this.#source instanceof HTMLVideoElement)) return;
    // Refused only while the page is hidden or saving power, and then the still frame will do.
    if (playing) this.#source.play().catch(() => {});
    else this.#source.pause();
  }

  dispose(): void {
    this.play(false);
    URL.revokeObjectURL(this.#source.src);
  }
}
