#!/usr/bin/env node
import type { runHook } from '../../hooks/run';
import type { runCommandLine } from '../run';
import { loadProgram } from './load';

async function main(argv: string[]): Promise<void> {
  if (argv[0] === 'hook') {
    const hooks = loadProgram('hook') as { runHook: typeof runHook };
    await hooks.runHook(argv[1] ?? '');
  } else {
    const commands = loadProgram('commands') as { runCommandLine: typeof runCommandLine };
    process.exitCode = await commands.runCommandLine(argv);
  }
}

void main(process.argv.slice(2));
