#!/usr/bin/env node
import { loadBundle } from './bundles';

async function main(argv: string[]): Promise<void> {
  if (argv[0] === 'hook') await loadBundle('hook').runHook(argv[1] ?? '');
  else process.exitCode = await (await import('./run')).runCommandLine(argv);
}

void main(process.argv.slice(2));
