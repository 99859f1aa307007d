import { hasWebGl, NO_WEBGL } from '../../scene/webgl.js';
import { explain } from '../common/status-panel.js';

if (hasWebGl('webgl2')) await import('./main.js');
else explain(NO_WEBGL);
