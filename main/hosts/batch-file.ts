// Writes paths into a batch file. cmd reads one in the console's code page, so that only ASCII is sure to survive.
import { win32 } from 'node:path';

const FOLDER_VARIABLES = ['LOCALAPPDATA', 'APPDATA', 'USERPROFILE'];
const CHCP = String.raw`%SystemRoot%\System32\chcp.com`;

const isAscii = (text: string) => /^[ -~]*$/.test(text);

/** In a batch file, a single percent sign starts a variable. */
const literal = (text: string) => text.replaceAll('%', '%%');

/** The batch file's own folder comes before the variables, which a host need not pass on. */
function spell(path: string, folder: string, env: NodeJS.ProcessEnv): string {
  const from = (base: string | undefined, lead: string) => {
    const steps = base ? win32.relative(base, path) : path;
    return win32.isAbsolute(steps) ? [] : [lead + literal(steps)];
  };
  const spellings = [
    literal(path),
    ...from(folder, '%~dp0'),
    ...FOLDER_VARIABLES.flatMap((name) => from(env[name], `%${name}%\\`)),
  ];
  return spellings.find(isAscii) ?? literal(path);
}

/** The lines that set a variable to each path, in a batch file that lies in `folder`. */
export function setPaths(paths: Record<string, string>, folder: string, env: NodeJS.ProcessEnv): string[] {
  const lines = Object.entries(paths).map(([name, path]) => `set "${name}=${spell(path, folder, env)}"`);
  if (lines.every(isAscii)) return lines;
  // The console is the user's, so its code page is put back. chcp would swallow the input that is meant for us.
  return [
    `for /f "tokens=2 delims=:." %%p in ('${CHCP} ^<nul') do set "LEDGERBAR_CODE_PAGE=%%p"`,
    `${CHCP} 65001 <nul >nul`,
    ...lines,
    `${CHCP} %LEDGERBAR_CODE_PAGE% <nul >nul`,
  ];
}

export const batchText = (lines: string[]): string => ['@echo off', ...lines, ''].join('\r\n');
