/** A rectangle in the coordinates of `getBoundingClientRect`. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

type Replaced = Partial<
  Pick<HTMLImageElement, 'naturalWidth' | 'naturalHeight' | 'offsetWidth' | 'offsetHeight'>
> &
  Partial<Pick<HTMLVideoElement, 'videoWidth' | 'videoHeight' | 'width' | 'height'>> &
  Element;

function naturalSize(element: Replaced): (number | undefined)[] {
  if (element.localName === 'canvas') return [element.width, element.height];
  return [element.naturalWidth ?? element.videoWidth, element.naturalHeight ?? element.videoHeight];
}

/** One computed half of `object-position`, such as `50%`, `8px` or `calc(100% - 8px)`, in pixels. */
function offsetOf(position: string, room: number): number {
  const terms = [...position.replaceAll('- ', '-').matchAll(/(-?[\d.]+)(%|px)/g)];
  return terms.reduce((sum, [, amount, unit]) => sum + Number(amount) * (unit === '%' ? room / 100 : 1), 0);
}

/** Where an element shows its picture: for a canvas, an image or a video, without the bars that `object-fit` leaves. */
export function pictureBox(element: Replaced, style: CSSStyleDeclaration = getComputedStyle(element)): Box {
  const box = element.getBoundingClientRect();
  const [naturalWidth, naturalHeight] = naturalSize(element);
  if (!naturalWidth || !naturalHeight || !element.offsetWidth || !element.offsetHeight) return box;

  const inset = (side: 'Left' | 'Right' | 'Top' | 'Bottom'): number =>
    parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]);
  const roomWidth = element.offsetWidth - inset('Left') - inset('Right');
  const roomHeight = element.offsetHeight - inset('Top') - inset('Bottom');
  const contained = Math.min(roomWidth / naturalWidth, roomHeight / naturalHeight);
  const scales: Record<string, number> = {
    contain: contained,
    none: 1,
    'scale-down': Math.min(1, contained),
  };
  // `fill` and `cover` leave no bars, and what overflows is cut off.
  const scale = scales[style.objectFit] ?? Infinity;
  const width = Math.min(roomWidth, naturalWidth * scale);
  const height = Math.min(roomHeight, naturalHeight * scale);
  const [across = '', down = ''] = style.objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
  const left = inset('Left') + (width < roomWidth ? offsetOf(across, roomWidth - width) : 0);
  const top = inset('Top') + (height < roomHeight ? offsetOf(down, roomHeight - height) : 0);
  // The element or a parent may be scaled.
  const scaleX = box.width / element.offsetWidth;
  const scaleY = box.height / element.offsetHeight;
  return {
    left: box.left + left * scaleX,
    top: box.top + top * scaleY,
    width: width * scaleX,
    height: height * scaleY,
  };
}
