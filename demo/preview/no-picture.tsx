import type { JSX } from 'preact';
import { hasWebGl } from '../scene/webgl.js';
import { Icon } from '../ui/icon.js';
import './no-picture.css';

/** Stands in the middle of its positioned parent, and says why nothing is drawn there. */
export function NoPicture({ error, children }: { error: Error; children?: string }): JSX.Element {
  return (
    <div class="no-picture" role="alert">
      <strong>
        <Icon name="warning" />
        {hasWebGl() ? 'The picture could not be drawn' : 'The picture needs WebGL'}
      </strong>
      <p class="hint">
        {hasWebGl() ? error.message : "Turn on hardware acceleration in the browser's settings, then reload."}{' '}
        {children}
      </p>
    </div>
  );
}
