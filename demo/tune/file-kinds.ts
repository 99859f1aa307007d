import { askEncoding, decodeText } from '../ui/text-file.js';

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

/** The text of a profile or a score. If it is not UTF-8, and has no byte-order mark, the visitor is asked. */
export async function readJsonText(file: File): Promise<string> {
  if (file.size > MOST_JSON_BYTES) throw new RangeError('It is far too large to be a profile or a score.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = decodeText(bytes);
  return text === undefined || text.includes('\0') ? askEncoding(file.name, bytes) : text;
}

/** A file that cannot be parsed is judged by its words, so that it gets the right reader's message. */
export async function isScore(file: File): Promise<boolean> {
  // The keys are the same in any encoding.
  const bytes = new Uint8Array(await file.slice(0, MOST_JSON_BYTES).arrayBuffer());
  const text = decodeText(bytes, 'windows-1252') ?? '';
  try {
    return 'sections' in JSON.parse(text);
  } catch {
    return text.includes('"sections"') || /score/i.test(file.name);
  }
}
