export { attachThree } from './attach.js';
