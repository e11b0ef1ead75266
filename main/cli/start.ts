import { spawn } from 'node:child_process';
import { errorMessage } from '../text/refusal';
import { appCommand } from './launch-app';

// What `npm start` runs: the app in the foreground, so that its output shows and Ctrl+C ends it.
try {
  const given = process.argv.slice(2);
  const path = given.find((argument) => !argument.startsWith('--'));
  const { program, args, env } = appCommand({ action: 'open', path }, process.env.INIT_CWD);
  const flags = given.filter((argument) => argument.startsWith('--'));
  const app = spawn(program, [...args, ...flags], { env, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
  app.on('exit', (code) => (process.exitCode = code ?? 1));
} catch (error) {
  console.error(errorMessage(error));
  process.exitCode = 1;
}
