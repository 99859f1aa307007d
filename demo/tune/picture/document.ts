import { computed, signal } from '@preact/signals';
import type { Art } from '../../preview/art.js';
import type { PlacedLight } from '../../preview/placed-lights.js';
import { openDocument } from '../../state/document.js';
import { sweepFiles } from '../../state/files.js';
import { count } from '../../base/format.js';

export interface PictureFile {
  id: string;
  name: string;
  kind: 'image' | 'video';
}

/** The visitor's own art, if any, and the lights put on the picture. A game adds its lights in code, not in the profile. */
export interface OwnPicture {
  file: PictureFile | null;
  lights: readonly PlacedLight[];
}

function readPicture({ file, lights }: OwnPicture): OwnPicture {
  const isShare = (value: number): boolean => value >= 0 && value <= 1;
  const isLight = ({ x, y, radius, intensity, flicker, color }: PlacedLight): boolean =>
    [x, y, radius, intensity, flicker].every(isShare) && /^#[\da-f]{6}$/i.test(color);
  if (!lights.every(isLight) || (file && typeof file.id !== 'string')) throw new TypeError('It is damaged.');
  return { file, lights };
}

export const pictureDocument = openDocument<OwnPicture>({
  key: 'picture',
  title: 'picture',
  initial: { file: null, lights: [] },
  read: readPicture,
  describe: ({ file, lights }) => `${file?.name ?? 'The dungeon'}, ${count(lights.length, 'light')}`,
});
sweepFiles('picture', pictureDocument);

export const placedLights = computed(() => pictureDocument.value.value.lights);

/** The art on show, once it has been decoded. Null is the dungeon. */
export const art = signal<Art | null>(null);
