import type { JSX } from 'preact';
import { LiveBar } from '../live/bar.js';
import { isServedByCommand } from '../live/mode.js';
import { noticeAnswered } from '../state/settings.js';
import { Header } from './header.js';
import { LazyView } from './lazy-view.js';
import { Messages } from './messages.js';
import { Notice } from './notice.js';
import { route } from './route.js';
import { StorageWarning } from './storage-warning.js';
import './shell.css';

export function App(): JSX.Element {
  const { view } = route.value;
  return (
    <>
      <Header />
      <StorageWarning />
      {isServedByCommand && <LiveBar />}
      <main>
        <LazyView key={view} view={view} />
      </main>
      <Messages />
      {!noticeAnswered.value && <Notice />}
    </>
  );
}
