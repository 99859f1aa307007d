// `play`: one song or MIDI file, as a score with one section.
import { expectNumber, expectOptions, expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { ScoreTransition } from './types.js';

/** A path or a URL, several paths to try in order, or a file that is at hand. */
export type PieceSource = string | URL | readonly string[] | Blob;

/** How `play` plays a song or a MIDI file. */
export interface PlayOptions {
  /** Makes five levels out of it. Without this, it plays as it is, with nothing added but stingers. */
  arrange?: boolean;
  /** The length of the crossfade. Default 1.5. Out of silence, and with `once`, it begins at full volume by default. */
  fade?: Seconds;
  /** True to play it through once. Then there is silence. */
  once?: boolean;
}

/** What `play` was asked for. */
export interface Piece extends PlayOptions {
  readonly src: readonly string[] | Blob;
}

const FADE: Seconds = 1.5;
/** What plays once is often a short fanfare, which the old music would cover. */
const FADE_BEFORE_ONCE: Seconds = 0.3;

export function expectPlayOptions(options: PlayOptions): void {
  expectOptions(options, 'play', ['arrange', 'fade', 'once']);
  for (const flag of ['arrange', 'once'] as const)
    expectThat(
      typeof (options[flag] ?? false) === 'boolean',
      `play: ${flag}`,
      'true or false',
      options[flag],
    );
  expectNumber(options.fade ?? 0, 'play: fade', 0, 600);
}

export function toPiece(source: PieceSource, options: PlayOptions): Piece {
  if (source instanceof Blob) return { ...options, src: source };
  const src = [source].flat().map((path) => (path instanceof URL ? path.href : path));
  const isPaths = src.length > 0 && src.length <= 8 && src.every((path) => path && typeof path === 'string');
  expectThat(isPaths, 'play', 'a path, a URL, a list of up to 8 paths, a File or null', source);
  return { ...options, src };
}

/** Whether playing `next` would only begin `piece` again. */
export function isSameLoop(piece: Piece | undefined, next: Piece): boolean {
  if (!piece || piece.once || next.once || !piece.arrange !== !next.arrange) return false;
  return next.src instanceof Blob
    ? piece.src === next.src
    : JSON.stringify(piece.src) === JSON.stringify(next.src);
}

export function crossfade({ fade, once }: PlayOptions, fromSilence = false): ScoreTransition {
  if (fade !== undefined) return { at: 'now', fade };
  return { at: 'now', fade: once ? FADE_BEFORE_ONCE : FADE, fadeIn: once || fromSilence ? 0 : FADE };
}
