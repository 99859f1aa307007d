import type { ComponentType, JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { type View, VIEWS } from '../state/route.js';

const LOADERS: Record<View, () => Promise<ComponentType>> = {
  tune: async () => (await import('../tune/index.js')).TuneView,
  play: async () => (await import('../play/index.js')).PlayView,
  runs: async () => (await import('../runs/index.js')).RunsView,
  live: async () => (await import('../link/index.js')).LiveView,
};

/** Fetches a view when it is first shown, and keeps a failure inside it from blanking the page. */
export function LazyView({ view }: { view: View }): JSX.Element {
  const [{ Loaded, failure }, setResult] = useState<{ Loaded?: ComponentType; failure?: unknown }>({});
  const [crash] = useErrorBoundary((error) => console.error(error));

  useEffect(() => {
    LOADERS[view]().then(
      (component) => setResult({ Loaded: component }),
      (error: unknown) => setResult({ failure: error }),
    );
  }, [view]);

  const problem: unknown = crash ?? failure;
  if (problem) {
    return (
      <div class="vacant" role="alert">
        <h1 class="display">{VIEWS[view]} could not be shown</h1>
        <p class="muted">{problem instanceof Error && problem.message}</p>
        <button class="button primary" onClick={() => location.reload()}>
          Reload the page
        </button>
      </div>
    );
  }
  if (Loaded) return <Loaded />;
  return (
    <div class="vacant" role="status">
      <span class="loading" />
      <p class="muted">Opening {VIEWS[view]}…</p>
    </div>
  );
}
