// What both pages share.

/** The colour at a place in a picture, from 0 to 1 across and down. */
export function pixelAt(picture, x = 0.5, y = 0.5) {
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  pen.drawImage(picture, 0, 0);
  return Array.from(pen.getImageData(picture.width * x, picture.height * y, 1, 1).data.subarray(0, 3));
}

export const wait = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));

window.uncaught = [];
addEventListener('error', ({ message, error }) => window.uncaught.push(`${message} ${error?.stack}`));
addEventListener('unhandledrejection', ({ reason }) => window.uncaught.push(`${reason} ${reason?.stack}`));
