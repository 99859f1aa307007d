import type { ComponentChildren, JSX } from 'preact';
import { showsPreview } from '../link/games.js';

/** Controls that cannot reach a game. While the game is the subject, a note stands in their place. */
export function PreviewOnly({ what, children }: { what: string; children: ComponentChildren }): JSX.Element {
  if (showsPreview.value) return <>{children}</>;
  return (
    <div class="section preview-only">
      <p class="hint">{what} act on the preview, and not on your game.</p>
      <button class="button small" onClick={() => (showsPreview.value = true)}>
        Show the preview
      </button>
    </div>
  );
}
