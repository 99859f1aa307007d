import { hasWebGl, NO_WEBGL } from '../../scene/webgl.js';
import { explain } from '../common/status-panel.js';

// Not awaited: a bundler may have main.js import from this module's chunk, and each would then wait for the other.
if (hasWebGl('webgl2')) void import('./main.js');
else explain(NO_WEBGL);
