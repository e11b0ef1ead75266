import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { opencode } from '../../main/hosts/opencode/host';
import { locateHost } from '../../main/hosts/program';
import { RESUME_TEXT } from '../../main/hosts/protocol/wake-text';
import { resumeCommand } from '../../main/hosts/resume';
import { terminalCommand } from '../../main/hosts/terminal/choose';
import { commandLine } from '../../main/hosts/terminal/command-line';
import { write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { recordingCodex, shellProgram } from '../support/programs';
import { sessionOf } from '../support/sessions';
import { userWithLedger } from '../support/user';

const AWKWARD = `it's $(touch x) \`touch y\`; "a" & 中文`;
const OWNER = { caller: 'panel' };

it.each([
  ['linux', '', ['xterm', 'gnome-terminal'], '/bin/gnome-terminal -- run'],
  ['linux', '', ['xterm', 'x-terminal-emulator'], '/bin/x-terminal-emulator -e run'],
  ['linux', '', ['xterm', 'chosen'], '/bin/chosen -e run'],
  ['linux', 'wezterm', ['wezterm', 'xterm'], '/bin/wezterm start -- run'],
  ['linux', 'alacritty -e', ['alacritty'], '/bin/alacritty -e run'],
  ['linux', 'tmux new-window {command}', ['tmux'], '/bin/tmux new-window run'],
  ['darwin', '', ['xterm'], '/usr/bin/open -a Terminal run'],
  ['darwin', 'iTerm', [], '/usr/bin/open -a iTerm run'],
  ['darwin', 'kitty', ['kitty'], '/bin/kitty run'],
  ['win32', '', ['conhost', 'wt'], '/bin/wt new-tab run'],
  ['win32', '', ['conhost'], '/bin/conhost run'],
  [
    'win32',
    '"C:\\My Tools\\wezterm.exe"',
    ['C:\\My Tools\\wezterm.exe'],
    '/bin/C:\\My Tools\\wezterm.exe start -- run',
  ],
])('on %s, the setting "%s" with %j installed opens %s', (platform, setting, installed, expected) => {
  const find = (name) => (installed.includes(name) ? `/bin/${name}` : undefined);
  expect(terminalCommand(setting, ['run'], { platform, env: { TERMINAL: 'chosen' }, find }).join(' ')).toBe(expected);
});

it('says so when there is no terminal', () => {
  const system = { platform: 'linux', env: {}, find: () => undefined };
  expect(() => terminalCommand('', ['run'], system)).toThrow('No terminal was found');
});

it('writes PowerShell for Windows, and refuses a word that a batch file would run', () => {
  const command = { cwd: "D:\\it's ‘$x’", program: 'codex.exe', args: ['a & b'], env: { CODEX_HOME: 'C:\\$y' } };
  expect(commandLine(command, 'win32')).toBe(
    "Set-Location -LiteralPath 'D:\\it''s ‘‘$x’’'; if ($?) { $env:CODEX_HOME = 'C:\\$y'; & 'codex.exe' 'a & b' }",
  );
  expect(() => commandLine({ ...command, program: 'codex.cmd' }, 'win32')).toThrow('nothing was run');
  expect(() => commandLine({ ...command, args: ['a" --b'] }, 'win32')).toThrow('nothing was run');
});

/** A session that ran with a PATH and a CODEX_HOME that the caller does not have. */
async function endedSession(host = 'codex') {
  const user = await userWithLedger();
  const tools = tempFolder();
  const cwd = join(user.root, AWKWARD);
  mkdirSync(cwd);
  const env = { ...user.env, PATH: tools, CODEX_HOME: cwd, MOCK_KEY: 'secret' };
  const send = sessionOf({ ...user, root: cwd, env }, 'one', { id: host, folderVariables: ['CODEX_HOME'] });
  await send({ kind: 'session-start', isAfterCompaction: false });
  await send({ kind: 'session-end' });
  const useTerminal = (terminal) => write(user.home, 'settings.json', JSON.stringify({ terminal }));
  useTerminal(shellProgram(tools, 'terminal', 'shift; exec "$@"'));
  const resume = () => user.run('agent.resume', { id: 'one' }, OWNER);
  const copy = (id) => resumeCommand(id, { ...user, now: Date.now });
  return { ...user, cwd, tools, send, useTerminal, resume, copy, runs: recordingCodex(tools) };
}

it.each([
  ['claude', `& 'claude' '--resume' 'one' '${RESUME_TEXT}' }`],
  ['codex', `& 'codex' 'resume' 'one' '${RESUME_TEXT}' }`],
  ['dsh', `& 'dsh' '--profile' 'tui' '--resume' 'one' }`],
])('resumes %s with its own command', async (host, ending) => {
  const { home, env } = await endedSession(host);
  expect(resumeCommand('one', { home, env, now: Date.now }, 'win32')).toContain(ending);
});

it('resumes OpenCode with the folder that has our plugin, and the one that has its sessions', async () => {
  const user = await userWithLedger();
  const env = { ...user.env, XDG_CONFIG_HOME: '/settings', XDG_DATA_HOME: '/data' };
  const send = sessionOf({ ...user, env }, 'one', { ...opencode.hooks, id: 'opencode' });
  await send({ kind: 'session-start', isAfterCompaction: false });
  await send({ kind: 'session-end' });
  expect(resumeCommand('one', { ...user, now: Date.now }, 'win32')).toContain(
    "$env:XDG_CONFIG_HOME = '/settings'; $env:XDG_DATA_HOME = '/data'",
  );
});

it('refuses a session that is open or unknown, and a caller that is not the owner', async () => {
  const { run, send, resume, copy } = await endedSession();
  await expect(run('agent.resume', { id: 'one' }, { caller: 'agent' })).rejects.toThrow('Only the owner');
  await expect(run('agent.resume', { id: 'other' }, OWNER)).rejects.toThrow('cannot be resumed');
  expect(() => copy('other')).toThrow('cannot be resumed');
  await send({ kind: 'session-start', isAfterCompaction: false });
  await expect(resume()).rejects.toThrow('still open');
  expect(() => copy('one')).toThrow('still open');
});

describe.skipIf(process.platform === 'win32')('with a POSIX shell', () => {
  it('opens the terminal once, in the session’s folder and with its variables', async () => {
    const { resume, runs, cwd, home } = await endedSession();
    await resume();
    await expect(resume()).rejects.toThrow('has just been opened');
    await expect.poll(runs, { timeout: 30_000 }).toEqual([[cwd, cwd, 'resume', 'one', RESUME_TEXT]]);
    expect(readdirSync(join(home, 'terminal'))).toEqual([]);
  });

  it('gives a command to copy that does the same', async () => {
    const { copy, runs, cwd, tools } = await endedSession();
    const command = copy('one');
    execFileSync('/bin/sh', ['-c', command], { cwd: tools, env: { PATH: tools } });
    expect(runs()).toEqual([[cwd, cwd, 'resume', 'one', RESUME_TEXT]]);
    expect(command).not.toMatch(/PATH|secret/);
  });

  it('names what is missing or broken, and leaves nothing behind', async () => {
    const { resume, useTerminal, tools, cwd, home } = await endedSession();
    useTerminal('no-such-terminal --flag');
    await expect(resume()).rejects.toThrow('The terminal "no-such-terminal" was not found');
    expect(readdirSync(join(home, 'terminal'))).toEqual([]);
    rmSync(cwd, { recursive: true });
    await expect(resume()).rejects.toThrow('is gone');
    const host = { name: 'Codex' };
    const command = { cwd: tools, program: 'no-such-host', args: [], env: {} };
    expect(() => locateHost(host, command, { HOME: tools })).toThrow('Codex was not found');
  });
});
