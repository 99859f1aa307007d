import { render } from 'preact';
import { isServedByCommand } from './link/mode.js';
import { startLiveLink } from './link/start.js';
import { App } from './shell/app.js';
import { followAddress } from './state/route.js';
import { catchStrayDrops } from './ui/files.js';

followAddress();
catchStrayDrops();
if (isServedByCommand) startLiveLink();
render(<App />, document.querySelector('#app')!);
