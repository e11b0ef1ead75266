import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checksOf } from '../../main/review/checks/of-task';
import { write } from '../support/folders';
import { DRIVERS } from './drivers';
import { connectedHost } from './hosts';

/** Has commands answer the hooks that the MCP server would, as in a connection made by an earlier version. */
async function useCommands({ name, home, folder, approveHooks }) {
  const file =
    name === 'claude' ? join(home, 'plugins/claude/ledgerbar/hooks/hooks.json') : join(folder, '.codex/hooks.json');
  const handler = { type: 'command', command: `${join(home, 'bin/ledgerbar')} hook ${name}` };
  const hooks = JSON.parse(readFileSync(file, 'utf8'), (_key, value) => (value?.type === 'mcp_tool' ? handler : value));
  writeFileSync(file, JSON.stringify(hooks));
  await approveHooks();
}

it.each(['claude', 'codex'])('%s tells how a check ended when commands answer its hooks', async (name) => {
  const host = await connectedHost(name);
  await useCommands(host);
  write(host.root, 'test.sh', 'echo "All tests pass"; exit $1\n');
  await host.say('Go on', [
    host.ours('todo_add', { slug: 'refund', title: 'Refunds', status: 'doing' }),
    ...['sh test.sh 0', 'sh test.sh 3', 'sh test.sh 4 | tail -1'].map(DRIVERS[name].shell),
  ]);
  const checks = checksOf({ home: host.home, root: host.root, slug: 'refund', now: Date.now() });
  expect(checks.map(({ outcome }) => outcome)).toEqual(['passed', 'failed', 'unknown']);
});
