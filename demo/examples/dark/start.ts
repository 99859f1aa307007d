import { hasWebGl, NO_WEBGL } from '../../scene/webgl.js';
import { explain } from '../common/status-panel.js';

// The bus is for looking around from the console. Using it also keeps a bundler from dropping main.js as idle.
if (hasWebGl('webgl')) void import('./main.js').then(({ bus }) => Object.assign(window, { bus }));
else explain(NO_WEBGL);
