import { render } from 'preact';
import { App } from './shell/app.js';
import { followAddress } from './shell/route.js';

followAddress();
render(<App />, document.querySelector('#app')!);
