import type { JSX } from 'preact';
import { LiveBar } from '../link/bar.js';
import { isServedByCommand } from '../base/mode.js';
import { noticeAnswered } from '../state/settings.js';
import { Header } from './header.js';
import { LazyView } from './lazy-view.js';
import { Messages } from './messages.js';
import { Notice } from './notice.js';
import { route } from '../state/route.js';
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
