import { render } from 'preact';
import { isServedByCommand } from './live/mode.js';
import { startLiveLink } from './live/start.js';
import { App } from './shell/app.js';
import { followAddress } from './shell/route.js';

followAddress();
if (isServedByCommand) startLiveLink();
render(<App />, document.querySelector('#app')!);
