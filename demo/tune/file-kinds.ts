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
