import type { JSX } from 'preact';
import { portrait, type ArtName } from '../../scene/art/catalogue.js';

const addresses = new Map<ArtName, string>();

function addressOf(name: ArtName): string {
  let address = addresses.get(name);
  if (!address) addresses.set(name, (address = portrait(name, 4).toDataURL()));
  return address;
}

/** One of the game's drawings as an image. With no label it is decoration. */
export function Picture({ name, label = '' }: { name: ArtName; label?: string }): JSX.Element {
  return (
    <img
      class="play-picture"
      src={addressOf(name)}
      alt={label}
      title={label || undefined}
      draggable={false}
    />
  );
}
