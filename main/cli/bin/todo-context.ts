#!/usr/bin/env node
import type { runTodoContext } from '../run-context';
import { loadProgram, reportIncompleteBuild } from './load';

async function main(argv: string[]): Promise<void> {
  const command = loadProgram('commands', 'context') as { runTodoContext: typeof runTodoContext };
  process.exitCode = await command.runTodoContext(argv);
}

main(process.argv.slice(2)).catch(reportIncompleteBuild);
