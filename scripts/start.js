import { installDependencies } from './lib/dependencies.js';
import { run } from './lib/run.js';

installDependencies();
run(process.execPath, ['scripts/build.js']);
await import('../dist/commands/start.cjs');
