import { expect, it } from 'vitest';
import { respondTo } from '../../main/agents/respond';
import { codex } from '../../main/hosts/codex/host';
import { read } from '../support/folders';
import { userWithLedger } from '../support/user';
import { HARMLESS, WRITING } from './powershell-cases';

async function denied(user, commands) {
  const runtime = { cwd: user.root, env: user.env, home: user.home, now: Date.now };
  const found = [];
  for (const command of commands) {
    const sent = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } };
    const verdict = await respondTo(codex.hooks.decode(sent, 'win32').event, { id: 'one', host: codex }, runtime);
    if (verdict.kind === 'deny') found.push(command);
  }
  return found;
}

it('refuses the PowerShell that writes a derived file, and none that only names it', async () => {
  expect(await denied(await userWithLedger(), [...WRITING, ...HARMLESS])).toEqual(WRITING);
});

it('refuses PowerShell that changes a task’s state, and not its text', async () => {
  const user = await userWithLedger();
  await user.run('add', { slug: 'a', title: 'A', status: 'review' });
  const text = read(user.root, '_todo/tasks/a.md');
  const writing = (after) => `@'\n${after}\n'@ | Set-Content _todo\\tasks\\a.md`;
  const closing = writing(text.replace('"review"', '"done"'));
  const harmless = [writing(`${text}More`), 'Add-Content _todo\\tasks\\a.md More'];
  expect(await denied(user, [closing, ...harmless])).toEqual([closing]);
});
