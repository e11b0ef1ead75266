// The packaged app's runtime takes several times as long to start as Node does, so its launcher prefers an installed Node.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { replaceFile } from '../fs/durable';
import { findProgram, isProgram } from '../fs/find-program';
import { unlessFailed } from '../text/refusal';

const ANSWER_WITHIN_MS = 3000;
const DESCRIBE_ITSELF = `process.versions.bun || process.versions.deno || process.versions.electron
  ? '' : [process.arch, process.versions.node, process.execPath].join('\\n')`;

export interface CheckedNode {
  program: string;
  /** A file with the time that the program had when it was checked, which a shell can compare without a process. */
  stamp: string;
}

function isNewEnough(version: string): boolean {
  const oldest = manifest.engines.node.replace('>=', '');
  return /^\d/.test(version) && version.localeCompare(oldest, 'en', { numeric: true }) >= 0;
}

/** The real program behind a link or a version manager's shim, if it can run our code. */
function suitableNode(program: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  const { status, stdout } = spawnSync(program, ['-p', DESCRIBE_ITSELF], {
    cwd,
    env: { ...env, NODE_OPTIONS: undefined },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: ANSWER_WITHIN_MS,
    killSignal: 'SIGKILL',
  });
  if (status !== 0) return undefined;
  const [arch, version = '', path] = stdout.trimEnd().split('\n');
  return arch === process.arch && isNewEnough(version) ? path : undefined;
}

/** Under `npm run`, a project's own programs come first on the PATH. None of those may become every hook's. */
const isOfProject = (program: string) => program.split(sep).includes('node_modules');

const stampText = (program: string) => `${program}\n${manifest.engines.node}\n`;
const timeOf = (path: string) => statSync(path, { bigint: true }).mtimeNs;

function chooseNode(stamp: string, env: NodeJS.ProcessEnv): string | undefined {
  const text = unlessFailed(() => readFileSync(stamp, 'utf8')) ?? '';
  const [earlier = ''] = text.split('\n');
  if (text === stampText(earlier) && isProgram(earlier) && timeOf(earlier) === timeOf(stamp)) return earlier;

  // An app that is opened from the desktop may not have the PATH on which the earlier one was found.
  for (const candidate of [findProgram('node', env.PATH ?? ''), earlier]) {
    if (!candidate || isOfProject(candidate)) continue;
    const program = suitableNode(candidate, dirname(stamp), env);
    if (!program || isOfProject(program)) continue;
    // A shim may have set something up for it, which the launcher will not.
    if (program !== candidate && suitableNode(program, dirname(stamp), {}) !== program) continue;
    replaceFile(stamp, stampText(program));
    // Node's own way to set a file's time drops the nanoseconds, which a shell compares.
    spawnSync(findProgram('touch') ?? '/bin/touch', ['-r', program, stamp]);
    return program;
  }
  return undefined;
}

/** Keeps the Node that was chosen before for as long as it is unchanged, so that it seldom starts a process. */
export function checkInstalledNode(home: string, env: NodeJS.ProcessEnv): CheckedNode | undefined {
  const stamp = join(home, 'checked-node');
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const program = chooseNode(stamp, env);
  return program === undefined ? undefined : { program, stamp };
}
