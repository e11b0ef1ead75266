// Finds programs that Windows may have only as a batch file, which is how npm and some editors install theirs.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unlessFailed } from '../text/refusal';
import { findProgram } from './find-program';

/** What a batch file hands its arguments to. The path is from the batch file's folder. */
interface ShimTarget {
  kind: 'program' | 'node-script';
  path: string;
}

export const isBatchFile = (program: string): boolean => /\.(cmd|bat)$/i.test(program);

const NEARBY_FILE = String.raw`"(?:%~dp0|%dp0%)([^"%]+)"`;
/** The editors of VS Code's family run a script that only starts the same program again. */
const RUNS_PROGRAM = new RegExp(String.raw`^@?${NEARBY_FILE}(?:\s+"[^"]+\\out\\cli\.js")?\s+%\*`, 'im');
const RUNS_SCRIPT = new RegExp(String.raw`(?:"%_prog%"|^\s*node)\s+${NEARBY_FILE}\s+%\*`, 'im');

/** Undefined for a batch file of another kind, which only cmd can run. */
export function shimTarget(text: string): ShimTarget | undefined {
  const program = RUNS_PROGRAM.exec(text)?.[1];
  if (program?.toLowerCase().endsWith('.exe')) return { kind: 'program', path: program };
  const script = RUNS_SCRIPT.exec(text)?.[1];
  const isForNode = !text.includes('%_prog%') || text.includes('"_prog=node"');
  return script && isForNode ? { kind: 'node-script', path: script } : undefined;
}

function withoutShim(batchFile: string, path: string | undefined): string[] | undefined {
  const target = shimTarget(unlessFailed(() => readFileSync(batchFile, 'utf8')) ?? '');
  if (!target) return undefined;
  const file = join(dirname(batchFile), target.path);
  if (target.kind === 'program') return findProgram(file) ? [file] : undefined;
  const node = findProgram(join(dirname(batchFile), 'node')) ?? findProgram('node', path);
  return node ? [node, file] : undefined;
}

/**
 * A program, and the arguments that go before its own. A batch file is passed over for what it runs, since cmd reads
 * arguments as commands and cannot pass on a line break. One that stays (`isBatchFile`) needs cross-spawn to start it.
 */
export function findCommand(name: string, path?: string): { program: string; args: string[] } | undefined {
  const found = findProgram(name, path, ['.exe', '.cmd', '.bat']);
  if (!found) return undefined;
  const [program = found, ...args] = (isBatchFile(found) ? withoutShim(found, path) : undefined) ?? [];
  return { program, args };
}
