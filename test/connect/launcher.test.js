import { spawnSync } from 'node:child_process';
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { shellLauncher } from '../../main/hosts/launcher-text';
import { projectRoot, read, rewrite, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { shellProgram } from '../support/programs';

/** More than a pipe holds, so that writing it fails unless it is read. */
const LARGE_EVENT = JSON.stringify({ text: 'x'.repeat(1_000_000) });

/** A copy of the built package, whose launchers are written. */
function installed() {
  const folder = tempFolder();
  const app = join(folder, "it's here");
  const home = join(folder, 'state');
  for (const part of ['cli', 'commands', 'hook', 'mcp', 'shared']) {
    cpSync(join(projectRoot, 'dist', part), join(app, 'dist', part), { recursive: true });
  }
  const env = { HOME: folder, LEDGERBAR_HOME: home, PATH: process.env.PATH };
  const run = (program, args, input = '') => spawnSync(program, args, { cwd: folder, env, input, encoding: 'utf8' });
  const direct = (...args) => run(process.execPath, [join(app, 'dist/cli/ledgerbar.cjs'), ...args]);
  direct('install-command');
  return { app, home, run, direct, launcher: join(home, 'bin/ledgerbar') };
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
