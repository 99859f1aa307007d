// The harness points `release/` at the source of the first release.
// @ts-nocheck
import { TensionAudio } from 'release/audio/index.js';
import { TensionBus } from 'release/core/index.js';
import { busAt, timeFirstSound } from './game.js';

export const firstSound = (style: string, level: number) =>
  timeFirstSound(busAt(level, { audio: { style } }, TensionBus), TensionAudio);
