export { connectWorkbench, type WorkbenchLink, type WorkbenchOptions } from './connect.js';
