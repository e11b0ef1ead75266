import spawn from 'cross-spawn';
import { once } from 'node:events';
import { errorMessage, refusal } from '../../text/refusal';
import { ownersEnvironment } from '../program';
import type { Command } from './command-line';

/** Hands this terminal to a command until it exits, and says whether it succeeded. It throws if the command never ran. */
export async function runInThisTerminal(command: Command, env: NodeJS.ProcessEnv): Promise<boolean> {
  const variables = { ...ownersEnvironment(env), ...command.env, PWD: command.cwd };
  const child = spawn(command.program, command.args, { cwd: command.cwd, env: variables, stdio: 'inherit' });
  // The terminal sends Ctrl+C to the command too, for which it may only mean "stop this turn".
  const stay = () => undefined;
  const passOn = () => child.kill();
  process.on('SIGINT', stay).on('SIGTERM', passOn);
  try {
    await once(child, 'exit');
    return child.exitCode === 0;
  } catch (error) {
    throw refusal('start.did-not-run', { program: command.program, cause: errorMessage(error) });
  } finally {
    process.off('SIGINT', stay).off('SIGTERM', passOn);
  }
}
