// The scripts through which hosts start Ledgerbar. They outlive the app, and some hosts take a hook that fails for a
// refusal, so a hook whose app is gone reads its input and succeeds.
import { win32 } from 'node:path';
import { batchText, setPaths } from './batch-file';
import { EMPTY_REPLIES } from './empty-replies';
import type { CheckedNode } from './installed-node';
import { posixWord } from './terminal/command-line';

/** What a launcher starts. */
export interface Target {
  program: string;
  /** The last is the script, except in an AppImage. */
  args: string[];
  /** The file that holds our code. A shell cannot see into an archive, so for a package it is the archive. */
  code: string;
  /** Any Node can run the code, should `program` be gone. */
  runsOnNode: boolean;
  /** An installed Node to use in place of `program`, and the script as that Node can read it. */
  quicker?: CheckedNode & { script: string };
}

/** Launchers of earlier versions lack these words. */
export const GONE_ADVICE = 'Start the app once from where it is now, or install it again.';

const NOTICE = 'Written by Ledgerbar, which keeps it pointing at the installed version.';
const GONE = `Ledgerbar or its Node was moved or uninstalled, or is being rebuilt. ${GONE_ADVICE} It was at:`;

function quickerLines({ program, stamp, script }: NonNullable<Target['quicker']>): string[] {
  return [
    `node=${posixWord(program)}`,
    `stamp=${posixWord(stamp)}`,
    `script=${posixWord(script)}`,
    '# The keychain knows the app, and not this Node.',
    'case " $* " in *" parked key "*) node= ;; esac',
    "# Node starts faster, but must be the one that was checked. A project's NODE_OPTIONS could stop it from starting.",
    'if [ -x "$node" ] && [ -f "$script" ] && [ -f "$stamp" ] && [ -z "$NODE_OPTIONS" ] &&',
    '  [ ! "$node" -nt "$stamp" ] && [ ! "$node" -ot "$stamp" ]; then',
    '  unset NODE_EXTRA_CA_CERTS',
    '  exec "$node" "$script" "$@"',
    'fi',
  ];
}

export function shellLauncher(home: string, { program, args, code, runsOnNode, quicker }: Target): string {
  return [
    '#!/bin/sh',
    `# ${NOTICE}`,
    `export LEDGERBAR_HOME=${posixWord(home)} ELECTRON_RUN_AS_NODE=1`,
    '# The packaged runtime unsets NODE_EXTRA_CA_CERTS, which the scan needs on a company network.',
    '[ -z "$NODE_EXTRA_CA_CERTS" ] || export LEDGERBAR_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"',
    '# Node 22 and later start faster with this.',
    'export NODE_COMPILE_CACHE="$LEDGERBAR_HOME/compiled"',
    `program=${posixWord(program)}`,
    `code=${posixWord(code)}`,
    ...(runsOnNode ? ['[ -x "$program" ] || program=$(command -v node)'] : []),
    'if [ ! -x "$program" ] || [ ! -f "$code" ]; then',
    '  if [ "$1" = hook ]; then',
    '    cat >/dev/null 2>&1',
    ...[...EMPTY_REPLIES].map(([host, reply]) => `    [ "$2" != ${host} ] || echo ${posixWord(reply)}`),
    '    exit 0',
    '  fi',
    `  printf '%s %s\\n' ${posixWord(GONE)} "$code" >&2`,
    '  exit 1',
    'fi',
    ...(quicker ? quickerLines(quicker) : []),
    `exec "$program" ${args.map(posixWord).join(' ')} "$@"`,
    '',
  ].join('\n');
}

export function batchLauncher(home: string, target: Target, env: NodeJS.ProcessEnv): string {
  const { program, args, code, runsOnNode } = target;
  const paths = { LEDGERBAR_PROGRAM: program, LEDGERBAR_SCRIPT: args.at(-1) ?? code, LEDGERBAR_CODE: code };
  // A bare `node` would be looked for in the current folder first, which may be an untrusted repository.
  const anyNode = 'if not exist "%LEDGERBAR_PROGRAM%" for %%n in (node.exe) do set "LEDGERBAR_PROGRAM=%%~$PATH:n"';
  return batchText([
    `rem ${NOTICE}`,
    'setlocal EnableExtensions DisableDelayedExpansion',
    'set "LEDGERBAR_HOME=%~dp0.."',
    'set ELECTRON_RUN_AS_NODE=1',
    'if defined NODE_EXTRA_CA_CERTS set "LEDGERBAR_EXTRA_CA_CERTS=%NODE_EXTRA_CA_CERTS%"',
    ...setPaths(paths, win32.join(home, 'bin'), env),
    ...(runsOnNode ? [anyNode] : []),
    'if not defined LEDGERBAR_PROGRAM goto gone',
    'if not exist "%LEDGERBAR_PROGRAM%" goto gone',
    'if exist "%LEDGERBAR_CODE%" goto run',
    ':gone',
    'if "%~1"=="hook" goto pass',
    `echo ${GONE} "%LEDGERBAR_CODE%" 1>&2`,
    'exit /b 1',
    ':pass',
    String.raw`"%SystemRoot%\System32\find.exe" "ledgerbar" >nul 2>nul`,
    ...[...EMPTY_REPLIES].map(([host, reply]) => `if "%~2"=="${host}" echo ${reply}`),
    'exit /b 0',
    ':run',
    '"%LEDGERBAR_PROGRAM%" "%LEDGERBAR_SCRIPT%" %*',
  ]);
}
