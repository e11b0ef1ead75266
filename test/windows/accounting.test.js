import { expect, it } from 'vitest';
import { respondTo } from '../../main/agents/respond';
import { codex } from '../../main/hosts/codex/host';
import { userWithLedger } from '../support/user';

it.each([
  ['Set-Content a.txt one', true],
  ['"one" >> .\\a.txt', true],
  ['Copy-Item a.txt -Destination b.txt', true],
  ['New-Item -ItemType File a.txt', true],
  ['Remove-Item -Recurse -Force src', true],
  ['del a.txt', true],
  ['Rename-Item a.txt b.txt', true],
  ['git apply fix.patch', true],
  ['git apply --check fix.patch', false],
  ['Remove-Item a.txt -WhatIf', false],
  ['New-Item -ItemType Directory -Force out', false],
  ['Get-Content a.txt 2>$null', false],
  ['npm test 2>&1 >NUL', false],
  ['npm test | Out-File ..\\test.log', false],
  ['Write-Output "Remove-Item a.txt"', false],
])('counts the PowerShell %j towards the warning: %s', async (command, isWrite) => {
  const user = await userWithLedger();
  const runtime = { cwd: user.root, env: user.env, home: user.home, now: Date.now };
  const session = { id: 'one', host: { ...codex.hooks, id: codex.id } };
  const send = (sent) => respondTo(codex.hooks.decode(sent, 'win32').event, session, runtime);
  await send({ hook_event_name: 'SessionStart' });
  const ran = { hook_event_name: 'PostToolUse', tool_name: 'Bash', tool_input: { command } };
  const verdicts = [await send(ran), await send(ran), await send(ran)];
  expect(verdicts.map(({ kind }) => kind !== 'proceed')).toEqual([false, false, isWrite]);
});
