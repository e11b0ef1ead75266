import { basename } from 'node:path';
import { CMDLETS, cmdletNamed, type PowerShellWriter } from '../guards/powershell/cmdlets';
import { powerShellWrites } from '../guards/powershell/writes';
import { type ShellWrite, WRITERS, writesTo } from '../guards/shell/programs';
import type { Scope, Value } from '../guards/shell/scope';
import { shellWrites } from '../guards/shell/writes';

const ONLY_LOOKS = /^(-n|--(cached|check|dry-run|numstat|stat|summary|help|version))$/;

function operands(args: Value[], scope: Scope): ShellWrite[] {
  return writesTo(
    args.filter((argument) => !argument?.startsWith('-')),
    scope,
    { isWhole: false },
  );
}

/** A patch names its files itself, so a file in the current folder stands for them. */
function patch(args: Value[], scope: Scope): ShellWrite[] {
  return args.some((argument) => ONLY_LOOKS.test(argument ?? '')) ? [] : operands(['patched'], scope);
}

function git([action, ...args]: Value[], scope: Scope): ShellWrite[] {
  return action === 'rm' || action === 'mv' || action === 'apply' ? patch(args, scope) : [];
}

/** The guards ask only what text a file is given. Removing, creating and patching one are changes too. */
const CHANGERS = new Map([...WRITERS, ['rm', operands], ['touch', operands], ['patch', patch], ['git', git]]);

const POWERSHELL_CHANGERS = new Map<string, PowerShellWriter>([
  ...CMDLETS,
  ...cmdletNamed(
    ['remove-item', 'ri', 'rm', 'del', 'erase', 'rd', 'rmdir', 'rename-item', 'rni', 'ren'],
    (parameters, scope) => operands([parameters.takePath()], scope),
  ),
  [
    'git',
    (args, scope) =>
      git(
        args.map(({ value }) => value),
        scope,
      ),
  ],
]);

export function filesChangedByBash(command: string, cwd: string, home: string | undefined): string[] {
  return shellWrites(command, cwd, home, CHANGERS).map(({ path }) => path);
}

export function filesChangedByPowerShell(command: string, cwd: string): string[] {
  const paths = powerShellWrites(command, cwd, POWERSHELL_CHANGERS).map(({ path }) => path);
  // In every folder of Windows, this name discards what is written to it.
  return paths.filter((path) => basename(path).toLowerCase() !== 'nul');
}
