// Hands what we write for PowerShell, and what we believe of it, to the real one. `npm run test:windows` provides it.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hookCommand } from '../../main/hosts/hook-command';
import { RESUME_TEXT } from '../../main/hosts/protocol/wake-text';
import { commandLine, inPowerShell, powerShellWord } from '../../main/hosts/terminal/command-line';
import { read, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { shellProgram } from '../support/programs';
import { HARMLESS, WRITING } from './powershell-cases';

const { TEST_POWERSHELL } = process.env;
const AWKWARD = "张三 O'Neil’s $env;x (a) & `b";
const isWindows = process.platform === 'win32';

function runLine(line, options) {
  const [, ...args] = inPowerShell(line, '-NoProfile', '-NonInteractive');
  const env = { ...process.env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  return spawnSync(TEST_POWERSHELL, args, { encoding: 'utf8', env, timeout: 100_000, ...options });
}

/** A script that saves its arguments, its folder, one variable and its input in `folder`. */
function recorderIn(folder) {
  write(
    folder,
    'record.cjs',
    `const fs = require('node:fs');
    const [args, cwd, input] = [process.argv.slice(2), process.cwd(), fs.readFileSync(0, 'utf8')];
    fs.writeFileSync(__dirname + '/run.json', JSON.stringify({ args, cwd, input, home: process.env.CODEX_HOME }));`,
  );
  return { script: join(folder, 'record.cjs'), recorded: () => JSON.parse(read(folder, 'run.json')) };
}

describe.skipIf(!TEST_POWERSHELL)('real PowerShell', () => {
  it('runs a hook command, with the host’s input', () => {
    const home = join(tempFolder(), AWKWARD.replace(isWindows ? '&' : '', ''));
    const bin = join(home, 'bin');
    const { recorded } = recorderIn(bin);
    if (isWindows) write(bin, 'ledgerbar.cmd', `@"${process.execPath}" "%~dp0record.cjs" %*\r\n`);
    else shellProgram(bin, 'ledgerbar.cmd', `exec '${process.execPath}' "$(dirname "$0")/record.cjs" "$@"`);
    const { status, stderr } = runLine(hookCommand(home, ['hook', 'codex'], 'win32'), { input: '{"a":"退款"}' });
    expect(status, stderr).toBe(0);
    expect(recorded()).toMatchObject({ args: ['hook', 'codex'], input: '{"a":"退款"}' });
  });

  it('resumes a session in its folder, with each word whole, and nowhere else', () => {
    const cwd = join(tempFolder(), `${AWKWARD} [1]`.replace('`', ''));
    const { script, recorded } = recorderIn(tempFolder());
    const args = ['resume', RESUME_TEXT];
    const line = commandLine(
      { cwd, program: process.execPath, args: [script, ...args], env: { CODEX_HOME: AWKWARD } },
      'win32',
    );
    runLine(line);
    expect(recorded).toThrow('ENOENT');
    mkdirSync(cwd);
    runLine(line);
    expect(recorded()).toMatchObject({ args, cwd, home: AWKWARD });
  });

  it('writes the index with just those commands that the guard refuses', () => {
    const cases = [...WRITING, ...HARMLESS].map((command) => ({ command, root: tempFolder() }));
    const steps = cases.map(({ command, root }) => {
      write(root, '_todo/tasks.md', 'old\n');
      write(root, 'other/tasks.md', 'other\n');
      return `Set-Location ${powerShellWord(root)}; try { Invoke-Expression ${powerShellWord(command)} } catch {}`;
    });
    runLine(steps.join('\n'));
    const changed = cases.filter(({ root }) => read(root, '_todo/tasks.md') !== 'old\n');
    expect(changed.map(({ command }) => command)).toEqual(WRITING);
  });
});
