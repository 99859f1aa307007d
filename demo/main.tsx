import { render } from 'preact';
import { App } from './shell/app.js';
import { followAddress } from './shell/route.js';
import { keepProfileSaved } from './state/profile.js';

keepProfileSaved();
followAddress();
render(<App />, document.querySelector('#app')!);
