#!/usr/bin/env node
import type { runHook } from '../../hooks/run';
import { EMPTY_REPLIES } from '../../hosts/empty-replies';
import type { runCommandLine } from '../run';
import { loadProgram, reportIncompleteBuild } from './load';

async function serveHook(name: string): Promise<void> {
  try {
    const hooks = loadProgram('hook') as { runHook: typeof runHook };
    await hooks.runHook(name);
  } catch {
    // The build is incomplete, and some hosts take a hook that fails, or does not read its input, for a refusal.
    process.stdin.on('error', () => undefined).resume();
    process.stdout.write(EMPTY_REPLIES.get(name) ?? '');
  }
}

async function runCommand(argv: string[]): Promise<void> {
  const commands = loadProgram('commands') as { runCommandLine: typeof runCommandLine };
  process.exitCode = await commands.runCommandLine(argv);
}

const argv = process.argv.slice(2);
if (argv[0] === 'hook') void serveHook(argv[1] ?? '');
else runCommand(argv).catch(reportIncompleteBuild);
