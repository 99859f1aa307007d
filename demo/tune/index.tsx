import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { PageDrop } from '../ui/files.js';
import { Call } from './call.js';
import { Console } from './console.js';
import { Desk, DeskContext } from './desk.js';
import { Graph } from './graph.js';
import { Inspector } from './inspector.js';
import { Preview } from './preview.js';
import { importProfile } from './profile-bar.js';
import { isSound, openStems } from './score/loading.js';
import './tune.css';

export function TuneView(): JSX.Element {
  const desk = useMemo(() => new Desk(), []);
  useEffect(() => () => desk.dispose(), [desk]);

  const openDropped = (files: File[]): void => {
    if (!files.some(isSound)) return void importProfile(files[0]!);
    location.hash = '#/tune/music';
    void openStems(desk.audio, files);
  };

  return (
    <DeskContext.Provider value={desk}>
      <div class="page tune">
        <h1 class="visually-hidden">Tune</h1>
        <div class="tune-desk">
          <Preview />
          <Console />
          <div class="tune-readouts">
            <Graph />
            <Call />
          </div>
        </div>
        <Inspector />
      </div>
      <PageDrop hint="Drop a profile, or your own stems" onFiles={openDropped} />
    </DeskContext.Provider>
  );
}
