#!/usr/bin/env node
import type { runTodoContext } from '../run-context';
import { loadProgram } from './load';

const command = loadProgram('commands', 'context') as { runTodoContext: typeof runTodoContext };

void command.runTodoContext(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
