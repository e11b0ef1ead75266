// What differs on Windows, as far as it can be tested on any system.
import { describe, expect, it } from 'vitest';
import { editorArguments } from '../../main/desktop/editor-arguments';
import { retryWhileBusy } from '../../main/fs/busy';
import { shimTarget } from '../../main/fs/find-command';
import { fileNamesOf } from '../../main/fs/find-program';
import { setPaths } from '../../main/hosts/batch-file';
import { launcherCommandOn } from '../../main/hosts/launcher';
import { editorShim, npmProgramShim, npmScriptShim } from './shims';

it.each([
  ['linux', 'code', ['code']],
  ['darwin', 'code', ['code']],
  ['win32', 'code', ['code.exe', 'code.cmd']],
  ['win32', 'Code.CMD', ['Code.CMD']],
])('on %s, looks for %s as %j', (platform, name, expected) => {
  expect(fileNamesOf(name, ['.exe', '.cmd'], platform)).toEqual(expected);
});

it.each([
  [npmScriptShim('lib\\cli.js'), { kind: 'node-script', path: '\\lib\\cli.js' }],
  ['@IF 1==2 (\r\n) ELSE (\r\n  node  "%~dp0\\lib\\cli" %*\r\n)', { kind: 'node-script', path: '\\lib\\cli' }],
  [npmProgramShim('bin\\claude.exe'), { kind: 'program', path: '\\bin\\claude.exe' }],
  [editorShim('Code.exe'), { kind: 'program', path: '..\\Code.exe' }],
  [npmScriptShim('lib\\cli.py', 'python'), undefined],
  ['@"%~dp0tool.exe" --flag %*', undefined],
  ['@"%~dp0other.cmd" %*', undefined],
])('sees what a batch file runs: %j', (text, expected) => {
  expect(shimTarget(text)).toEqual(expected);
});

it.each(['Code.exe', 'code.cmd', 'Cursor.exe', 'VSCodium.exe'])('tells %s the line', (name) => {
  expect(editorArguments(`C:\\Apps\\${name}`, [], 'C:\\a.md', 3)).toEqual(['-g', 'C:\\a.md:3']);
});

it.each([
  ['linux', '/a b', ['/a b/bin/ledgerbar', 'mcp']],
  ['darwin', '/a b', ['/a b/bin/ledgerbar', 'mcp']],
  ['win32', 'C:\\a & b', ['D:\\Win\\System32\\cmd.exe', '/d', '/c', 'call', 'C:\\a & b\\bin\\ledgerbar.cmd', 'mcp']],
  ['win32', 'C:\\R&D', ['D:\\Win\\System32\\cmd.exe', '/d', '/c', 'C:\\R^&D\\bin\\ledgerbar.cmd', 'mcp']],
])('on %s, starts the launcher in %s', (platform, home, expected) => {
  const { command, args } = launcherCommandOn({ platform, env: { SystemRoot: 'D:\\Win' } }, home, ['mcp']);
  expect([command, ...args]).toEqual(expected);
});

describe('a path in a batch file', () => {
  const linesFor = (path) => setPaths({ A: path }, 'C:\\Users\\张三\\bin', { LOCALAPPDATA: 'D:\\张三' });

  it.each([
    ['C:\\100%\\a.exe', 'C:\\100%%\\a.exe'],
    ['c:\\users\\张三\\App\\a.exe', '%~dp0..\\App\\a.exe'],
    ['D:\\张三\\App\\a.exe', '%LOCALAPPDATA%\\App\\a.exe'],
  ])('is ASCII for %s', (path, expected) => {
    expect(linesFor(path)).toEqual([`set "A=${expected}"`]);
  });

  it('is otherwise read as UTF-8, after which the code page is put back', () => {
    expect(linesFor('E:\\软件\\a.exe').join('\n')).toMatch(
      /chcp.com 65001 <nul >nul\nset "A=E:\\软件\\a.exe"\n.*chcp.com %LEDGERBAR_CODE_PAGE% <nul/,
    );
  });
});

it.each([
  ['win32', 'EBUSY', 3],
  ['win32', 'EPERM', 3],
  ['win32', 'ENOSPC', 1],
  ['linux', 'EPERM', 1],
  ['darwin', 'EBUSY', 1],
])('on %s, a call that twice fails with %s is made %i times', (platform, code, expected) => {
  let calls = 0;
  function call() {
    calls++;
    if (calls < 3) throw Object.assign(new Error(code), { code });
  }
  const attempt = () => retryWhileBusy(call, undefined, platform);
  if (expected === 1) expect(attempt).toThrow(code);
  else attempt();
  expect(calls).toBe(expected);
});
