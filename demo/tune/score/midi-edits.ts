import { describeMidi, type MidiLayer, type MidiOptions, type MidiTrack } from 'tension-engine/audio';

type TrackId = Pick<MidiTrack, 'name' | 'number'>;

/** How a layer names the track, if it does: by its name, its number, or the name of the whole that it is a part of. */
function nameIn(layer: MidiLayer, { name, number }: TrackId): string | number | undefined {
  return [layer.track]
    .flat()
    .find((it) => it === name || it === number || it === name.replace(/ \(\w+\)$/, ''));
}

/** The layer behind one of the described tracks. Each layer that names a track plays it once, so names can repeat. */
export function layerOf(
  layers: readonly MidiLayer[],
  tracks: readonly TrackId[],
  index: number,
): MidiLayer | undefined {
  const track = tracks[index]!;
  const earlier = tracks.slice(0, index).filter(({ name }) => name === track.name).length;
  return layers.filter((layer) => nameIn(layer, track) !== undefined)[earlier];
}

/** Changes one track's layer, or removes it for null. A layer that lists other tracks too goes on for those. */
export function withTrackChanged(
  layers: readonly MidiLayer[],
  tracks: readonly TrackId[],
  index: number,
  change: Partial<MidiLayer> | null,
): MidiLayer[] {
  const old = layerOf(layers, tracks, index);
  const track = (old && nameIn(old, tracks[index]!)) ?? tracks[index]!.name;
  const changed = { ...old, ...change, track };
  const saysSomething = change && Object.values(changed).filter((value) => value !== undefined).length > 1;
  const own = saysSomething ? [changed] : [];
  if (!old) return [...layers, ...own];
  const others = [old.track].flat().filter((other) => other !== track);
  return layers.toSpliced(
    layers.indexOf(old),
    1,
    ...(others.length > 0 ? [{ ...old, track: others }] : []),
    ...own,
  );
}

/** The layers that still name a track. A new role can change how tracks are split, and then roles win over the rest. */
export async function fittingLayers(
  file: Blob,
  { arrange, layers = [] }: MidiOptions,
): Promise<readonly MidiLayer[]> {
  const fits = (some: readonly MidiLayer[]): Promise<boolean> =>
    describeMidi(file, { arrange, layers: some }).then(Boolean, () => false);
  if ((await fits(layers)) || !(await fits([]))) return layers;
  const kept: MidiLayer[] = [];
  for (const layer of layers.toReversed().toSorted((a, b) => Number(!a.role) - Number(!b.role)))
    if (await fits([...kept, layer])) kept.push(layer);
  return layers.filter((layer) => kept.includes(layer));
}
