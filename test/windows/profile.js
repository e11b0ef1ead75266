import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { copyFiles, projectRoot, write } from '../support/folders.js';

const top = realpathSync.native(mkdtempSync(join(tmpdir(), 'ledgerbar-')));
after(() => rmSync(top, { recursive: true, force: true, maxRetries: 5 }));

export const newFolder = () => mkdtempSync(join(top, 'case-'));

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Copies the built package to `folder`, and returns the command's script. */
export function install(folder) {
  const parts = ['dist/cli', 'dist/commands', 'dist/hook', 'dist/mcp', 'dist/shared', 'resources/plugins'];
  for (const part of parts) copyFiles(join(projectRoot, part), join(folder, part));
  return join(folder, 'dist', 'cli', 'ledgerbar.cjs');
}

/** A user with a repository that has a ledger, who installed Ledgerbar with npm. Nothing of the real user's is in reach. */
export async function newProfile({ name = "张三 O'Neil", appFolder } = {}) {
  const folder = join(newFolder(), name);
  const { SystemRoot, ComSpec, PATHEXT, TEMP } = process.env;
  const APPDATA = join(folder, 'AppData', 'Roaming');
  const LOCALAPPDATA = join(folder, 'AppData', 'Local');
  const Path = [join(APPDATA, 'npm'), dirname(process.execPath), join(SystemRoot, 'System32')].join(';');
  const env = { SystemRoot, ComSpec, PATHEXT, TEMP, Path, APPDATA, LOCALAPPDATA, USERPROFILE: folder, HOME: folder };
  const app = appFolder ?? join(APPDATA, 'npm', 'node_modules', 'ledgerbar');
  const script = install(app);
  const root = join(folder, 'Code', 'My Shop');
  mkdirSync(root, { recursive: true });
  write(root, '.git/HEAD', 'ref: refs/heads/main\n');

  const start = ({ command, args }, options) => spawn(command, args, { cwd: root, env, ...options });

  async function run(command, { input = '', ...options } = {}) {
    const child = start(command, options);
    const result = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => (result[stream] += text));
    }
    child.stdin.on('error', () => undefined).end(input);
    const [code] = await once(child, 'close');
    return { code, ...result };
  }

  /** The output of a command that must succeed. */
  async function cli(args, options) {
    const { code, stdout, stderr } = await run({ command: process.execPath, args: [script, ...args] }, options);
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  }

  const home = join(APPDATA, 'Ledgerbar');
  const json = async (args, options) => JSON.parse(await cli([...args, '--json'], options));
  await cli(['init']);
  return { folder, home, root, app, script, env, start, run, cli, json };
}

/** Connects Claude Code, and gives the commands as they stand in its plugin. */
export async function connectClaude(user) {
  await user.cli(['connect', 'claude', '--yes']);
  const plugin = join(user.home, 'plugins', 'claude', 'ledgerbar');
  const [hook] = readJson(plugin, 'hooks', 'hooks.json').hooks.SessionStart[0].hooks;
  function send(event, fields, options) {
    const input = JSON.stringify({ session_id: 'one', cwd: user.root, hook_event_name: event, ...fields });
    return user.run(hook, { input, ...options });
  }
  return { send, server: readJson(plugin, '.mcp.json').mcpServers.ledgerbar };
}
