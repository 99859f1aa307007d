export { attachCss } from './attach.js';
