import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

const MOST_JSON_BYTES = 4e6;
const ENDINGS = {
  json: /\.json$/i,
  midi: /\.(mid|midi|smf|kar|rmi)$/i,
  soundFont: /\.sf[23]$/i,
  sound: /\.(wav|wave|ogg|oga|opus|mp3|m4a|aac|flac|aif|aiff|weba)$/i,
  image: /\.(png|jpe?g|webp|avif|gif|bmp|svg)$/i,
  video: /\.(mp4|m4v|mov|webm|mkv|ogv)$/i,
};

export type FileKind = keyof typeof ENDINGS;

/** By the name's ending first, since systems disagree on types: a MIDI file is `audio/`, and an Ogg may be `video/`. */
export function kindOf({ name, type }: File): FileKind | undefined {
  const byEnding = Object.entries(ENDINGS).find(([, ending]) => ending.test(name))?.[0] as
    | FileKind
    | undefined;
  return byEnding ?? ({ audio: 'sound', image: 'image', video: 'video' } as const)[type.split('/')[0]!];
}

/** The text of a profile or a score: UTF-8, or UTF-16 with a byte-order mark, as PowerShell writes it. */
export async function readJsonText(file: File): Promise<string> {
  if (file.size > MOST_JSON_BYTES) throw new RangeError('It is far too large to be a profile or a score.');
  const text = legacyHookDecode(new Uint8Array(await file.arrayBuffer()), 'utf-8');
  if (text.includes('\0') || text.includes('\uFFFD'))
    throw new TypeError('It is not UTF-8 text. Save it as UTF-8 and try again.');
  return text;
}

/** A file that cannot be parsed is judged by its words, so that it gets the right reader's message. */
export async function isScore(file: File): Promise<boolean> {
  const text = await readJsonText(file).catch(() => '');
  try {
    return 'sections' in JSON.parse(text);
  } catch {
    return text.includes('"sections"') || /score/i.test(file.name);
  }
}
