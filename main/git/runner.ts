import { findProgram } from '../fs/find-program';
import { MEGABYTE } from '../fs/limits';
import { errorCode, refusal } from '../text/refusal';

const TIMEOUT_MS = 20_000;

/** Not imported, because it is slow to load and most writes start no git. */
const processes = () => process.getBuiltinModule('node:child_process');

// A repository's config is untrusted, and each of these settings can name a command to run.
const SAFE_OPTIONS = [
  '--no-optional-locks',
  '--no-pager',
  ...[
    'core.fsmonitor=false',
    'core.hooksPath=/dev/null',
    'core.quotePath=false',
    'log.showSignature=false',
    'protocol.allow=never',
    'submodule.recurse=false',
  ].flatMap((setting) => ['-c', setting]),
];

function environment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  // A partial clone would otherwise fetch what it lacks, through whatever its config names.
  const offline = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', GIT_TERMINAL_PROMPT: '0' };
  return { ...Object.fromEntries(inherited), ...offline, LC_ALL: 'C' };
}

export interface GitResult {
  ok: boolean;
  output: string;
  /** The output passed `maxBytes` and was cut there. */
  isCut: boolean;
}

export type Git = (args: string[], maxBytes?: number) => Promise<GitResult>;

function runner(program: string, cwd: string, env: NodeJS.ProcessEnv): Git {
  return (args, maxBytes = 32 * MEGABYTE) =>
    new Promise((resolve) => {
      const options = { cwd, env, maxBuffer: maxBytes, timeout: TIMEOUT_MS, windowsHide: true };
      processes().execFile(program, [...SAFE_OPTIONS, ...args], options, (error, output) => {
        const isCut = errorCode(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER';
        resolve({ ok: !error || isCut, output, isCut });
      });
    });
}

/**
 * Read-only git in a checkout, with every configured filter blanked. Undefined where git is not installed. A diff must
 * also pass `--no-ext-diff`, `--no-textconv` and `--ignore-submodules`.
 */
export async function openGit(top: string): Promise<Git | undefined> {
  const program = findProgram('git');
  if (!program) return undefined;
  // `core.worktree` could otherwise point git at any folder.
  const env: NodeJS.ProcessEnv = { ...environment(), GIT_WORK_TREE: top };
  const { output } = await runner(program, top, env)(['config', '--null', '--name-only', '--get-regexp', '^filter\\.']);
  const filters = new Set(output.split('\0').flatMap((key) => (key ? key.slice(0, key.lastIndexOf('.')) : [])));
  const settings = [...filters].flatMap((filter) =>
    Object.entries({ clean: '', smudge: '', process: '', required: 'false' }).map(([key, value]) => [
      `${filter}.${key}`,
      value,
    ]),
  );
  // This is `-c` by way of the environment, which also takes a filter whose name holds "=".
  env.GIT_CONFIG_COUNT = String(settings.length);
  settings.forEach(([key, value], index) => {
    Object.assign(env, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: value });
  });
  return runner(program, top, env);
}

/** The output of a short command, or undefined if it fails. */
function outputNow(cwd: string, args: string[]): string | undefined {
  const program = findProgram('git');
  if (!program) return undefined;
  const options = { cwd, env: environment(), encoding: 'utf8', timeout: 5000, windowsHide: true } as const;
  const { status, stdout } = processes().spawnSync(program, [...SAFE_OPTIONS, ...args], options);
  return status === 0 ? stdout.trim() : undefined;
}

export const headCommit = (cwd: string): string | undefined =>
  outputNow(cwd, ['rev-parse', '--verify', '--quiet', 'HEAD']);

/** Whether the history of a checkout's HEAD has had a file, given from `cwd`. */
export function wasEverCommitted(cwd: string, path: string): boolean {
  return Boolean(outputNow(cwd, ['rev-list', '--max-count=1', 'HEAD', '--', `:(literal)${path}`]));
}

/** The output of a command that ends each field with a NUL. */
export async function fieldsOf(git: Git, args: string[]): Promise<string[]> {
  const { ok, output } = await git(args);
  if (!ok) throw refusal('git.failed', { command: args[0] ?? '' });
  return output.split('\0').slice(0, -1);
}
