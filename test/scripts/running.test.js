import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { runInTurn } from '../../scripts/lib/jobs';
import { projectRoot } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { start } from '../support/processes';
import { shellProgram } from '../support/programs';

it('goes on after a job fails, and gives each one’s output with its verdict', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  onTestFinished(() => log.mockRestore());
  const jobs = [
    { name: 'first', command: [process.execPath, '-e', 'console.error("Wrong"); process.exitCode = 1'] },
    { name: 'second', command: [process.execPath, '-e', 'console.log("Right")'] },
    { name: 'third', command: [join(tempFolder(), 'missing')] },
  ];
  expect(await runInTurn(jobs, { inBackground: true })).toEqual(['first', 'third']);
  expect(log.mock.calls.join('\n')).toMatch(/Wrong\nfirst FAILED.*\nRight\nsecond passed.*\n.*ENOENT\nthird FAILED/);
});

describe.skipIf(process.platform !== 'linux')('system packages', () => {
  /** Runs the script on a system that has `one` and `libtwot64`, once had `three`, and offers `libfourt64`. */
  function install(...names) {
    const folder = tempFolder();
    shellProgram(folder, 'dpkg-query', "printf 'installed one\\ninstalled libtwot64\\nconfig-files three\\n'");
    shellProgram(folder, 'apt-cache', '[ "$2" = libfourt64 ]');
    shellProgram(folder, 'apt-get', 'echo "apt-get $*"');
    shellProgram(folder, 'sudo', 'exec "$@"');
    const env = { PATH: `${folder}:${process.env.PATH}` };
    return start(join(projectRoot, 'scripts/install-packages.sh'), ['The test', ...names], { env }).done;
  }

  it('are left alone if all are there', async () => {
    expect(await install('one', 'libtwo')).toEqual({ code: 0, stdout: '', stderr: '' });
  });

  it('are named before the missing ones are installed', async () => {
    const { code, stderr } = await install('one', 'libtwo', 'three', 'libfour');
    expect(code).toBe(0);
    expect(stderr).toMatch(
      /^The test needs .*: three libfour\napt-get update.*\napt-get install .*s three libfourt64\n$/,
    );
  });
});
