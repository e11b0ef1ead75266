import { join } from 'node:path';
import { expect, it } from 'vitest';
import { write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { tempFolder } from '../support/ledger';
import { bin, node, todoContext } from '../support/processes';
import { repository } from './support';

it('gives todo-context and the hooks in a worktree the shared ledger, with what was left in a copy', async () => {
  const { main, worktree, shared } = await repository();
  const [side, other] = [worktree('side'), worktree('other')];
  await main.run('add', { slug: 'fresh', title: 'Not committed' });
  await other.old('add', { slug: 'left', title: 'Left behind' });

  const { stdout } = await todoContext(side.root, 'tasks', '--json');
  const env = { ...shared.env, LEDGERBAR_HOME: shared.home };
  const context = await agentOf({ ...side, env, home: shared.home, folder: env.HOME }).start();

  expect(JSON.parse(stdout)).toMatchObject({ root: main.root, data: { tasks: [{ slug: 'fresh' }, { slug: 'left' }] } });
  for (const title of ['Not committed', 'Left behind']) expect(context).toContain(title);
});

it.each(['EROFS', 'EPERM'])('names the MCP tool when a sandbox answers a write with %s', async (code) => {
  const { main, worktree } = await repository('a');
  const side = worktree('side');
  // Permissions cannot stand in for a sandbox, because they do not bind root.
  const folder = tempFolder();
  const sandbox = `const fs = require('node:fs');
    const { mkdirSync } = fs;
    fs.mkdirSync = (path, options) => {
      if (!path.startsWith(${JSON.stringify(main.root)})) return mkdirSync(path, options);
      throw Object.assign(new Error('Denied'), { code: '${code}' });
    };`;
  write(folder, 'sandbox.cjs', sandbox);

  const args = ['--require', join(folder, 'sandbox.cjs'), bin(), 'note', 'Half done'];
  const { code: exitCode, stderr } = await node(args, { cwd: side.root });

  expect(exitCode).toBe(1);
  expect(stderr).toContain(`Could not write to ${join(main.root, '_todo')}`);
  expect(stderr).toContain('use the MCP tool todo_note');
});
