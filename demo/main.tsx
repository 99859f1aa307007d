import { render } from 'preact';
import { isServedByCommand } from './live/mode.js';
import { startLiveLink } from './live/start.js';
import { App } from './shell/app.js';
import { followAddress } from './shell/route.js';
import { catchStrayDrops } from './ui/files.js';

followAddress();
catchStrayDrops();
if (isServedByCommand) startLiveLink();
render(<App />, document.querySelector('#app')!);
