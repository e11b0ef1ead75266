#!/usr/bin/env node
async function main(argv: string[]): Promise<void> {
  process.exitCode = await (await import('./run')).runCommandLine(argv);
}

void main(process.argv.slice(2));
export {};
