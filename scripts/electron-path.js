import { installElectron } from './lib/electron.js';

console.log(installElectron().executable);
