import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { shellLauncher } from '../../main/hosts/launcher-text';
import { projectRoot, read, rewrite, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { shellProgram } from '../support/programs';

/** More than a pipe holds, so that writing it fails unless it is read. */
const LARGE_EVENT = JSON.stringify({ text: 'x'.repeat(1_000_000) });

/** A copy of the built package, whose launchers are written. */
function installed(place = "it's here") {
  const folder = tempFolder();
  const app = join(folder, place);
  const home = join(folder, 'state');
  for (const part of ['cli', 'commands', 'hook', 'mcp', 'shared']) {
    cpSync(join(projectRoot, 'dist', part), join(app, 'dist', part), { recursive: true });
  }
  const env = { HOME: folder, LEDGERBAR_HOME: home, PATH: process.env.PATH };
  const run = (program, args, input = '') => spawnSync(program, args, { cwd: folder, env, input, encoding: 'utf8' });
  const direct = (...args) => run(process.execPath, [join(app, 'dist/cli/ledgerbar.cjs'), ...args]);
  direct('install-command');
  return { app, home, env, run, direct, launcher: join(home, 'bin/ledgerbar') };
}

function expectOnlyHooksToPass({ run, launcher }, reason) {
  const { status, stdout, stderr, error } = run(launcher, ['hook', 'claude'], LARGE_EVENT);
  expect({ status, stdout, stderr, error }).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(JSON.parse(run(launcher, ['hook', 'cursor'], '{}').stdout)).toMatchObject({ permission: 'allow' });
  for (const command of ['list', 'mcp']) {
    const result = run(launcher, [command]);
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(reason) });
    expect(result.stderr.trim()).not.toContain('\n');
  }
}

// test/windows has the same for the batch file.
describe.skipIf(process.platform === 'win32')('the launcher', () => {
  it('lets hooks pass, and says why nothing else runs, while the app is half built or moved', () => {
    const user = installed();
    rmSync(join(user.app, 'dist/mcp'), { recursive: true });
    expect(user.run(user.launcher, ['mcp'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('incomplete'),
    });
    rmSync(join(user.home, 'compiled'), { recursive: true, force: true });
    rmSync(join(user.app, 'dist/commands'), { recursive: true });
    write(user.app, 'dist/hook/manifest.json', '{"bui');
    expectOnlyHooksToPass(user, 'are incomplete');
    expect(user.run(join(user.home, 'bin/todo-context'), []).stderr).toMatch(/^Ledgerbar's files/);
    renameSync(user.app, `${user.app} no more`);
    expectOnlyHooksToPass(user, 'moved or uninstalled');
  });

  it('takes another Node when its own is gone, but not for a package, which Node cannot read', () => {
    const user = installed();
    const code = join(user.app, 'dist/cli/ledgerbar.cjs');
    const target = { program: join(user.app, 'gone'), args: [code], code };
    const launcherFor = (runsOnNode) =>
      shellProgram(user.home, 'other', shellLauncher(user.home, { ...target, runsOnNode }));
    expect(user.run(launcherFor(true), ['repos']).status).toBe(0);
    expectOnlyHooksToPass({ ...user, launcher: launcherFor(false) }, 'moved or uninstalled');
  });

  it('is renewed by the server if an earlier version wrote it, unless it leads to another copy', () => {
    const user = installed();
    const current = read(user.home, 'bin/ledgerbar');
    const earlier = (script) => `#!/bin/sh\nexec node '${script.replace("'", "'\\''")}' "$@"\n`;
    const afterServing = (text) => {
      rewrite(user.home, 'bin/ledgerbar', () => text);
      user.direct('mcp');
      return read(user.home, 'bin/ledgerbar');
    };
    expect(afterServing(earlier(join(user.app, 'dist/cli/ledgerbar.cjs')))).toBe(current);
    expect(afterServing(earlier('/other/ledgerbar.cjs'))).toBe(earlier('/other/ledgerbar.cjs'));
  });
});

/** Beside the built files as a package unpacks them, the app's runtime and a Node that only say how they were started. */
function packaged({ version = '22.1.0', arch = process.arch, folder = 'node bin' } = {}) {
  const user = installed("it's here/resources/app.asar.unpacked");
  const top = join(user.app, '../..');
  write(top, 'resources/app.asar', '');
  shellProgram(top, process.platform === 'darwin' ? 'MacOS/Ledgerbar' : 'ledgerbar-app', 'echo "app $1"');
  const answer = `printf '%s\\n' ${arch} ${version} "$0"`;
  const text = `if [ "$1" = -p ]; then ${answer}; else echo "node $1$NODE_EXTRA_CA_CERTS"; fi`;
  const node = shellProgram(join(top, folder), 'node', text);
  const usualPath = user.env.PATH;
  user.env.PATH = `${join(top, folder)}:${usualPath}`;
  rmSync(join(user.home, 'checked-node'));
  user.direct('install-command');
  const started = (...args) => user.run(user.launcher, args).stdout.trim();
  const onApp = `app ${join(top, 'resources/app.asar/dist/cli/ledgerbar.cjs')}`;
  const onNode = `node ${join(user.app, 'dist/cli/ledgerbar.cjs')}`;
  return { ...user, top, node, usualPath, started, onApp, onNode };
}

describe.skipIf(process.platform === 'win32')("the packaged app's launcher", () => {
  it("uses an installed Node, but not for the keychain or with a project's options", () => {
    const { env, started, onApp, onNode } = packaged();
    env.NODE_EXTRA_CA_CERTS = 'company.pem';
    expect(started('hook', 'claude')).toBe(onNode);
    expect(started('parked', 'add', 'key')).toBe(onNode);
    expect(started('--json', 'parked', 'key')).toBe(onApp);
    env.NODE_OPTIONS = '--require ./missing.cjs';
    expect(started('hook', 'claude')).toBe(onApp);
  });

  it.each([
    ['too old', { version: '20.9.0' }],
    ['for another processor', { arch: 'mips' }],
    ["a project's own", { folder: 'node_modules/.bin' }],
  ])('passes over a Node that is %s', (_why, node) => {
    const { started, onApp } = packaged(node);
    expect(started('list')).toBe(onApp);
  });

  it('falls back once that Node is replaced or removed, until it is checked again', () => {
    const { node, home, direct, started, onApp, onNode } = packaged();
    for (const seconds of [1e9, 3e9]) {
      utimesSync(node, seconds, seconds);
      expect(started('list')).toBe(onApp);
      direct('install-command');
      expect(started('list')).toBe(onNode);
    }
    rmSync(join(home, 'checked-node'));
    expect(started('list')).toBe(onApp);
    direct('install-command');
    rmSync(node);
    expect(started('list')).toBe(onApp);
  });

  it('keeps its Node when it is written again with another PATH', () => {
    const { env, usualPath, direct, started, onNode } = packaged();
    env.PATH = usualPath;
    direct('install-command');
    expect(started('list')).toBe(onNode);
  });

  it("leaves the end-of-turn scan to the app's runtime, and lets hooks pass once the app is gone", async () => {
    const user = packaged();
    rmSync(user.node);
    rmSync(join(user.home, 'checked-node'));
    user.direct('install-command');
    const program = process.platform === 'darwin' ? 'MacOS/Ledgerbar' : 'ledgerbar-app';
    shellProgram(user.top, program, '[ "$2 $3" != "hook scan" ] || : > "$HOME/scanned"');
    write(user.home, 'settings.json', JSON.stringify({ scanEnabled: true }));
    const event = { session_id: 'one', cwd: user.env.HOME, prompt: 'Go', last_assistant_message: 'Later. '.repeat(99) };
    for (const name of ['UserPromptSubmit', 'Stop']) {
      user.run(user.launcher, ['hook', 'claude'], JSON.stringify({ ...event, hook_event_name: name }));
    }
    await expect.poll(() => existsSync(join(user.env.HOME, 'scanned')), { timeout: 20_000 }).toBe(true);
    rmSync(join(user.top, program));
    expectOnlyHooksToPass(user, 'moved or uninstalled');
  });
});
