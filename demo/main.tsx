import { render } from 'preact';
import { isServedByCommand } from './base/mode.js';
import { startLiveLink } from './link/start.js';
import { App } from './shell/app.js';
import { followAddress } from './state/route.js';
import { catchStrayDrops } from './ui/files.js';

followAddress(isServedByCommand ? startLiveLink() : undefined);
catchStrayDrops();
render(<App />, document.querySelector('#app')!);
