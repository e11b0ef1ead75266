import { delimiter, isAbsolute } from 'node:path';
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

/** These say who the owner is and where their own settings are. Git's other variables could point it at another repository. */
const OWNERS_VARIABLE = /^GIT_((AUTHOR|COMMITTER)_(NAME|EMAIL)|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/;

function environment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('GIT_') || OWNERS_VARIABLE.test(name),
  );
  // A partial clone would otherwise fetch what it lacks, through whatever its config names.
  const offline = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', GIT_TERMINAL_PROMPT: '0' };
  // A relative folder would let git find the program that signs in the repository.
  const PATH = process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter);
  return { ...Object.fromEntries(inherited), ...offline, PATH, LC_ALL: 'C' };
}

interface GitResult {
  ok: boolean;
  output: string;
  /** What git wrote to standard error. */
  complaint: string;
  /** The output passed `maxBytes` and was cut there. */
  isCut: boolean;
}

export interface GitOptions {
  maxBytes?: number;
  /** For standard input. */
  input?: string;
  /** An index to use in place of the checkout's own. */
  indexFile?: string;
  /** These outrank every config file. */
  settings?: Record<string, string>;
  timeoutMs?: number;
  /** `latin1` keeps every byte of the output. */
  encoding?: 'utf8' | 'latin1';
}

export type Git = (args: string[], options?: GitOptions) => Promise<GitResult>;

/** This is `-c` by way of the environment, which also takes a key that holds "=". */
function settingsAsVariables(settings: Record<string, string>): NodeJS.ProcessEnv {
  const entries = Object.entries(settings);
  const variables: NodeJS.ProcessEnv = { GIT_CONFIG_COUNT: String(entries.length) };
  for (const [index, [key, value]] of entries.entries()) {
    variables[`GIT_CONFIG_KEY_${index}`] = key;
    variables[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return variables;
}

function runner(program: string, top: string, fixedSettings: Record<string, string>): Git {
  // `core.worktree` could otherwise point git at any folder.
  const fixed = { ...environment(), GIT_WORK_TREE: top };
  return (
    args,
    { maxBytes = 32 * MEGABYTE, input, indexFile, settings, timeoutMs = TIMEOUT_MS, encoding = 'utf8' } = {},
  ) =>
    new Promise((resolve) => {
      const env = { ...fixed, GIT_INDEX_FILE: indexFile, ...settingsAsVariables({ ...settings, ...fixedSettings }) };
      const options = { cwd: top, env, encoding, maxBuffer: maxBytes, timeout: timeoutMs, windowsHide: true };
      const child = processes().execFile(program, [...SAFE_OPTIONS, ...args], options, (error, output, complaint) => {
        const isCut = errorCode(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER';
        resolve({ ok: !error || isCut, output, complaint, isCut });
      });
      // Git may exit before it has read its input, and its exit code then says why.
      child.stdin?.on('error', () => undefined).end(input);
    });
}

/** The settings that turn off the filter or the hook which a config key belongs to. */
function turningOff(key: string): [string, string][] {
  const name = key.slice(0, key.lastIndexOf('.'));
  if (key.startsWith('hook.')) return [[`${name}.enabled`, 'false']];
  const values = { clean: '', smudge: '', process: '', required: 'false' };
  return Object.entries(values).map(([setting, value]) => [`${name}.${setting}`, value]);
}

/**
 * Git in a checkout, with every configured filter and hook turned off. Undefined where git is not installed. A diff must
 * also pass `--no-ext-diff`, `--no-textconv` and `--ignore-submodules` (`=dirty` will do), and a commit must pass `signingSettings`.
 */
export async function openGit(top: string): Promise<Git | undefined> {
  const program = findProgram('git');
  if (!program) return undefined;
  const query = ['config', '--null', '--name-only', '--get-regexp', '^filter\\.|^hook\\..*\\.command$'];
  const { output } = await runner(program, top, {})(query);
  return runner(program, top, Object.fromEntries(output.split('\0').filter(Boolean).flatMap(turningOff)));
}

/** The output of a short command, or undefined if it fails. */
function outputNow(cwd: string, args: string[]): string | undefined {
  const program = findProgram('git');
  if (!program) return undefined;
  const options = { cwd, env: environment(), encoding: 'utf8', timeout: 5000, windowsHide: true } as const;
  const { status, stdout } = processes().spawnSync(program, [...SAFE_OPTIONS, ...args], options);
  return status === 0 ? stdout.trim() : undefined;
}

/** The commit that HEAD is at, or by its reflog was at just before `time`. */
export function headCommit(cwd: string, time?: number): string | undefined {
  // The reflog counts whole seconds, so an entry of the same second may be from after `time`.
  const name = time === undefined ? 'HEAD' : `HEAD@{${new Date(time - 1000).toISOString().replace(/\.\d+/, '')}}`;
  return outputNow(cwd, ['rev-parse', '--verify', '--quiet', name]);
}

/** The branch, or the start of the commit when HEAD is detached. */
export function askBranch(cwd: string): string | undefined {
  const ref = outputNow(cwd, ['symbolic-ref', '--quiet', 'HEAD']);
  return ref ? ref.replace('refs/heads/', '') : headCommit(cwd)?.slice(0, 7);
}

/** Whether the history of a checkout's HEAD has had a file, given from `cwd`. */
export function wasEverCommitted(cwd: string, path: string): boolean {
  return Boolean(outputNow(cwd, ['rev-list', '--max-count=1', 'HEAD', '--', `:(literal)${path}`]));
}

/** The whole output of a command that must succeed. */
export async function outputOf(git: Git, args: string[], options?: GitOptions): Promise<string> {
  const { ok, output, complaint, isCut } = await git(args, options);
  if (ok && !isCut) return output;
  const folder = /(?:dubious ownership in repository at|unsafe repository) \(?'(.+)'/.exec(complaint)?.[1];
  if (folder) throw refusal('git.another-owner', { folder });
  throw refusal('git.failed', { command: args[0] ?? '', complaint: complaint.trim().split('\n').at(-1) ?? '' });
}

/** The output of a command that ends each field with a NUL. */
export async function fieldsOf(git: Git, args: string[], options?: GitOptions): Promise<string[]> {
  return (await outputOf(git, args, options)).split('\0').slice(0, -1);
}
