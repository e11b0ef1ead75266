#!/usr/bin/env node
async function main(argv: string[]): Promise<void> {
  // A hook runs at every step of an agent, so it loads nothing of the command line.
  if (argv[0] === 'hook') await (await import('../hooks/run')).runHook(argv[1] ?? '');
  else process.exitCode = await (await import('./run')).runCommandLine(argv);
}

void main(process.argv.slice(2));
export {};
