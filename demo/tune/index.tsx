import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { GameBesideProfile } from '../link/beside-profile.js';
import { showsPreview } from '../link/games.js';
import { PageDrop } from '../ui/files.js';
import { Call } from './call.js';
import { Console } from './console.js';
import { Tuning, TuningContext } from './tuning.js';
import { openFiles } from './dropping.js';
import { Graph } from './graph.js';
import { Inspector } from './inspector.js';
import { art } from './picture/document.js';
import { FiveLooks } from './picture/five-looks.js';
import { Preview } from './preview.js';
import './tune.css';

function openDropped(files: File[]): void {
  void openFiles(files);
}

export function TuneView(): JSX.Element {
  const tuning = useMemo(() => new Tuning(), []);
  useEffect(() => () => tuning.dispose(), [tuning]);

  return (
    <TuningContext.Provider value={tuning}>
      <div class="page tune">
        <h1 class="visually-hidden">Tune</h1>
        {showsPreview.value ? (
          <div class="tune-main">
            <Preview />
            {art.value && <FiveLooks art={art.value} />}
            <Console />
            <div class="tune-readouts">
              <Graph />
              <Call />
            </div>
          </div>
        ) : (
          <GameBesideProfile />
        )}
        <Inspector />
      </div>
      <PageDrop hint="Drop a screenshot, a clip, your music or a profile" onFiles={openDropped} />
    </TuningContext.Provider>
  );
}
