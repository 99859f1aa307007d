import { Random } from '../../../core/random.js';
import { REVERB_TIME } from '../commands.js';

/** These make it as loud, as late and as dark as the kernel's. */
const GAIN = 1.1;
const FIRST_ECHO = 0.018;
const BUILD_UP = 0.05;
const LOW_CUT_HZ = 150;
const FIRST_TOP_HZ = 9000;
const OCTAVES_DARKER_A_SECOND = 1;

/** The response of a hall: noise that dies away. A loop of delay nodes would hang Safari's private tabs. */
export function createResponse(context: BaseAudioContext): AudioBuffer {
  const rate = context.sampleRate;
  const response = context.createBuffer(2, Math.round(REVERB_TIME * rate), rate);
  const shareOf = (hz: number): number => 1 - Math.exp((-2 * Math.PI * hz) / rate);
  const timeConstant = REVERB_TIME / Math.log(1000);
  // Even noise has a third of the power of its peak.
  const level = GAIN * Math.sqrt((3 * 2) / (rate * timeConstant));
  const lowCut = shareOf(LOW_CUT_HZ);
  const random = new Random(0);
  for (const side of [0, 1]) {
    const data = response.getChannelData(side);
    let [dull, duller, low, lower, top, gain] = [0, 0, 0, 0, 0, 0];
    for (let i = Math.round(FIRST_ECHO * rate); i < data.length; i++) {
      if (i % 64 === 0) {
        const time = i / rate;
        top = shareOf(FIRST_TOP_HZ / 2 ** (OCTAVES_DARKER_A_SECOND * time));
        gain = level * Math.min(1, time / BUILD_UP) * Math.exp(-time / timeConstant);
      }
      dull += top * (2 * random.next() - 1 - dull);
      duller += top * (dull - duller);
      const middle = duller - (low += lowCut * (duller - low));
      data[i] = gain * (middle - (lower += lowCut * (middle - lower)));
    }
  }
  return response;
}
