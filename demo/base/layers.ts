import { parseProfile, type Profile } from 'tension-engine';
import { seriesColour } from './palette.js';

export type Layer = keyof Profile['audio']['layers'];

export const LAYERS = Object.keys(parseProfile().audio.layers);

/** The same in a layer's lane and in the HUD. The first colour is left to the tempo's lane, which stands above them. */
export function layerColour(layer: string): string {
  return seriesColour(LAYERS.indexOf(layer) + 1);
}
