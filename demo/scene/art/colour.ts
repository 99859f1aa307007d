/** Colours are `#rrggbb` throughout the art. */
export function channels(colour: string): [number, number, number] {
  const bits = Number.parseInt(colour.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

export function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  const parts = channels(from).map((part, i) => Math.round(part + ((target[i] ?? 0) - part) * share));
  return `#${parts.map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

/** Shadows lean violet and highlights lean yellow, which is what makes flat colour look lit. */
export function darker(colour: string, share: number): string {
  return mix(colour, '#1b1428', share);
}

export function lighter(colour: string, share: number): string {
  return mix(colour, '#fff8e2', share);
}

export function faded(colour: string, alpha: number): string {
  return `rgba(${channels(colour).join(',')},${alpha})`;
}

export const INK = '#20172b';
export const BONE = '#ece3c8';
export const GOLD = '#f2bd45';
export const IRON = '#5f6678';
export const STEEL = '#b4c0d2';
export const WOOD = '#9a6a3e';
export const STONE = '#a8a39f';
export const LEAF = '#6f9c48';
