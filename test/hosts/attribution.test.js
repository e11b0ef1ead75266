import { join } from 'node:path';
import { expect, it } from 'vitest';
import { authorsOf } from '../support/agents-at-work';
import { commitAll, write } from '../support/folders';
import { numbered } from '../support/review';
import { connectedHost } from './hosts';

const patch = (body) => ({ tool: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch\n` });

const TOOLS = {
  claude: (root) => ({
    add: (path, line) => [{ tool: 'Write', input: { file_path: join(root, path), content: `${line}\n` } }],
    replace: (path, from, to) => [
      { tool: 'Read', input: { file_path: join(root, path) } },
      { tool: 'Edit', input: { file_path: join(root, path), old_string: from, new_string: to } },
    ],
    shell: (command) => ({ tool: 'Bash', input: { command } }),
  }),
  codex: () => ({
    add: (path, line) => [patch(`*** Add File: ${path}\n+${line}`)],
    replace: (path, from, to) => [patch(`*** Update File: ${path}\n@@\n-${from}\n+${to}`)],
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
  }),
};

it.each(['claude', 'codex'])('two sessions of %s in one checkout each get their own lines', async (name) => {
  const host = await connectedHost(name);
  const { add, replace, shell } = TOOLS[name](host.root);
  write(host.root, 'shared.txt', numbered(20));
  write(host.root, 'finish.sh', 'echo generated > generated.txt\n');
  commitAll(host.root);
  const start = (slug) => host.ours('todo_add', { slug, title: slug, status: 'doing' });

  await host.say('Do the first', [
    ...add('early.txt', 'before the start'),
    start('first'),
    ...replace('shared.txt', 'line 3', 'first’s'),
  ]);
  await host.say('Do the second', [
    start('second'),
    ...replace('shared.txt', 'line 15', 'second’s'),
    ...add('second.txt', 'new'),
    shell('sh finish.sh'),
  ]);

  const authors = (slug) => authorsOf({ run: host.run, now: Date.now }, slug);
  expect(await authors('first')).toEqual({
    'early.txt': ['own', '+before the start own'],
    'shared.txt': ['shared', '-line 3 own', '+first’s own', '-line 15 second', '+second’s second'],
    'generated.txt': ['unknown', '+generated unknown'],
    'second.txt': ['other', '+new second'],
  });
  expect(await authors('second')).toEqual({
    'early.txt': ['earlier', '+before the start earlier'],
    'shared.txt': ['own', '-line 3 earlier', '+first’s earlier', '-line 15 own', '+second’s own'],
    'generated.txt': ['unknown', '+generated unknown'],
    'second.txt': ['own', '+new own'],
  });
});
