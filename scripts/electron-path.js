import { findElectron, installElectron } from './lib/electron.js';

// Prints the path of Electron's program. With --if-installed it downloads none, and may print nothing.
const runtime = process.argv.includes('--if-installed') ? findElectron() : installElectron();
console.log(runtime?.executable ?? '');
