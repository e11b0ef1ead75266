// Runs the launcher, the MCP server and the hook as a host would. Each trial gives what went wrong, or undefined.
import spawn from 'cross-spawn';
import { tmpdir } from 'node:os';
import { version } from '../../../package.json';
import { realPath } from '../../fs/paths';
import { splitLines } from '../../text/lines';
import { type Message, message } from '../../text/message';
import { errorMessage, unlessFailed } from '../../text/refusal';
import { shorten } from '../../text/text';
import { launcherCommand } from '../launcher';
import { type Fields, fieldsIn, textIn } from '../protocol/fields';
import type { Invocation } from './invocations';
import { PROBE } from './probe';

const PATIENCE_SECONDS = 20;
const DETAIL_CHARACTERS = 300;

export interface Surroundings {
  home: string;
  env: NodeJS.ProcessEnv;
}

interface Outcome {
  lines: string[];
  /** Its error output, or the lack of any: what to show if `lines` lacks the answer. */
  complaint: Message;
  hasFailed: boolean;
}

const said = (text: string) => message('check.said', { text: shorten(text.trim(), DETAIL_CHARACTERS) });
const jsonIn = (line: string): Fields => fieldsIn(unlessFailed((): unknown => JSON.parse(line)));

/** The input stays open until `hasAnswered`, because a server ends when its input does. */
function run(
  invocation: Invocation,
  env: NodeJS.ProcessEnv,
  input: object[],
  hasAnswered: (lines: string[]) => boolean = () => true,
): Promise<Outcome> {
  const childEnv = { ...env, ...invocation.env } as NodeJS.ProcessEnv;
  const child = spawn(invocation.program, invocation.args, { cwd: tmpdir(), env: childEnv, windowsHide: true });
  let output = '';
  let errors = '';
  const lines = () => splitLines(output).filter((line) => line.trim() !== '');
  const closeIfAnswered = () => {
    if (hasAnswered(lines())) child.stdin?.end();
  };
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (errors += text));
  child.stdout?.setEncoding('utf8').on('data', (text: string) => {
    output += text;
    closeIfAnswered();
  });
  // A program that ends without reading is judged by what it printed.
  child.stdin?.on('error', () => undefined).write(input.map((each) => `${JSON.stringify(each)}\n`).join(''));
  closeIfAnswered();

  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      child.kill();
      for (const stream of child.stdio) stream?.destroy();
      finish(message('check.timed-out', { seconds: PATIENCE_SECONDS }), true);
    }, PATIENCE_SECONDS * 1000);
    function finish(complaint: Message, hasFailed: boolean): void {
      clearTimeout(timer);
      resolve({ lines: lines(), complaint, hasFailed });
    }
    child.on('error', (error) => finish(said(errorMessage(error)), true));
    child.on('close', (code, signal) => {
      const silence = message('check.silent', { code: String(code ?? signal) });
      finish(errors.trim() ? said(errors) : silence, code !== 0);
    });
  });
}

/** A host reads all the output as JSON, so a line from a shell's start-up file spoils the answer. */
function faultIn({ lines, complaint, hasFailed }: Outcome, hasAnswered: boolean): Message | undefined {
  if (hasFailed || !hasAnswered) return complaint;
  const stray = lines.find((line) => !line.startsWith('{'));
  return stray === undefined ? undefined : message('check.stray-output', { text: shorten(stray, DETAIL_CHARACTERS) });
}

export async function tryLauncher({ home, env }: Surroundings): Promise<Message | undefined> {
  const { command, args } = launcherCommand(home, '--version');
  const { lines, complaint, hasFailed } = await run({ program: command, args }, env, []);
  const found = lines.at(-1)?.match(/\d+\.\d+\.\d+\S*/)?.[0];
  if (hasFailed || !found) return complaint;
  return found === version ? undefined : message('check.other-version', { found, version });
}

export async function tryServer(invocation: Invocation, { env }: Surroundings): Promise<Message | undefined> {
  const clientInfo = { name: 'ledgerbar-check', version };
  const requests = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/list' },
  ].map((request) => ({ jsonrpc: '2.0', ...request }));
  const listIn = (lines: string[]) => lines.map(jsonIn).find(({ id }) => id === 2);
  const outcome = await run(invocation, env, requests, (lines) => listIn(lines) !== undefined);
  return faultIn(outcome, Array.isArray(fieldsIn(listIn(outcome.lines)?.result).tools));
}

export async function tryHook(invocation: Invocation, { home, env }: Surroundings): Promise<Message | undefined> {
  const outcome = await run(invocation, env, [PROBE]);
  const found = textIn(jsonIn(outcome.lines.at(-1) ?? '').home);
  if (found && realPath(found) !== realPath(home)) return message('check.other-home', { found, home });
  return faultIn(outcome, found !== '');
}
