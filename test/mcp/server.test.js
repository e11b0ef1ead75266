import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { byteLength } from '../../main/text/text';
import { agentOf, OURS } from '../support/hooks';
import { userWithLedger } from '../support/user';
import { commitAll, filesIn, git, write } from '../support/folders';
import { SIGNED, tempFolder } from '../support/ledger';
import { connect } from '../support/mcp';

it('lists the tools within 9,000 bytes, and memory tools only where there is memory', async () => {
  const user = await userWithLedger();
  const { client, names } = await connect(user);
  const list = await client.listTools();
  const ledger =
    'context list show snapshot doctor init add describe status note checkpoint complete archive remove edit start ask submit'
      .split(' ')
      .map((name) => `todo_${name}`);

  expect((await names()).sort()).toEqual(
    [...ledger, 'todo_write', 'todo_read', 'park_item', 'list_items', 'get_item', 'update_item'].sort(),
  );
  const whole = (await (await connect(user, '--tools', 'ledger')).client.listTools()).tools;
  expect(whole.filter(({ inputSchema }) => !inputSchema.properties.root)).toEqual([]);
  expect(byteLength(JSON.stringify(list))).toBeLessThanOrEqual(9000);
  expect(await (await connect(user, '--tools', 'plan')).names()).toEqual(['todo_write', 'todo_read']);

  write(user.root, '.workbuddy/memory/MEMORY.md', '');
  const memoryTools = async () => (await (await connect(user)).names()).filter((name) => name.startsWith('memory_'));
  expect(await memoryTools()).toHaveLength(9);
  write(user.home, 'settings.json', '{"memoryPanelWrites": false, "memorySearch": false}');
  expect(await memoryTools()).toEqual(
    ['status', 'read', 'append', 'edit', 'replace_section'].map((name) => `memory_${name}`),
  );
});

it('describes every parameter, says which tools are harmless, and names in a brief list what it leaves out', async () => {
  const user = await userWithLedger();
  const toolsOf = async (...flags) => (await (await connect(user, ...flags)).client.listTools()).tools;
  const brief = await toolsOf();
  const whole = await toolsOf('--tools', 'ledger,plan,parked,memory');
  const parametersOf = ({ inputSchema }) => Object.entries(inputSchema.properties);

  for (const tool of [...brief, ...whole]) {
    expect(
      parametersOf(tool).filter(([, { description }]) => !description),
      tool.name,
    ).toEqual([]);
  }
  for (const { name, description, inputSchema } of brief) {
    const named = description.split(' Also: ')[1]?.split(', ') ?? [];
    const all = parametersOf(whole.find((tool) => tool.name === name)).map(([key]) => key);
    expect(new Set(['root', ...Object.keys(inputSchema.properties), ...named])).toEqual(new Set(['root', ...all]));
    expect(inputSchema.required?.filter((key) => !inputSchema.properties[key]) ?? []).toEqual([]);
  }
  const hinted = (hint) => brief.filter(({ annotations }) => annotations?.[hint]).map(({ name }) => name);
  expect(hinted('readOnlyHint').join(' ')).toBe(
    'todo_list todo_show todo_snapshot todo_context todo_read list_items get_item',
  );
  // Without hints, a tool counts as destructive.
  const unhinted = brief.filter(({ annotations }) => !annotations).map(({ name }) => name);
  expect(unhinted.join(' ')).toBe('todo_complete todo_archive todo_remove todo_write');
  for (const { name, annotations } of brief.filter((tool) => tool.annotations && !tool.annotations.readOnlyHint)) {
    expect(annotations, name).toEqual({ destructiveHint: false, openWorldHint: false });
  }
});

it('runs a task through its life, and says what to do after an error', async () => {
  const user = await userWithLedger();
  const { call } = await connect(user);

  expect(await call('todo_add', { slug: 'parser', title: 'Parser', description: null })).toBe(
    `Added parser as todo.\nRoot: ${user.root}`,
  );
  await call('todo_edit', { slug: 'parser', goal: 'Parses' });
  expect(await call('todo_status', { slug: 'parsre', state: 'doing' })).toMatch(/^ERROR .*Did you mean parser\?/);
  expect(await call('todo_status', { slug: 'parser', stat: 'doing' })).toMatch(
    /^ERROR state: is required.*"stat".*call again/,
  );
  expect(await call('todo_show', { slug: 'parser' })).toContain('## Goal\n\nParses');
  expect(JSON.parse(await call('todo_context', { action: 'tasks' })).data.total).toBe(1);
  await call('todo_complete', { slug: 'parser', ...SIGNED });
  expect(await call('todo_show', { slug: 'parser' })).toContain('signed_via: "agent"');
  expect(await call('todo_doctor')).toBe('OK  tasks=0 archived=1 queue=0, no errors');
  expect(await call('todo_list', { root: tempFolder() })).toMatch(/^ERROR No ledger.*todo_init/);
  expect(await call('park_item', { title: 'Later', kind: 'deferred' })).toMatch(
    /^Parked \d{8}-\d{6}-[0-9a-f]{4}: Later/,
  );
  expect(await call('list_items')).toMatch(/^- \[.*\] \(deferred, agent, open\) Later/);
});

it('writes to the main checkout when it is given a worktree, and bounds a long list', async () => {
  const user = await userWithLedger();
  for (let index = 0; index < 1000; index++) {
    write(user.root, `_todo/tasks/t${index}.md`, '---\ntitle: A task\nstatus: todo\n---\n');
  }
  await user.run('doctor', { fix: true });
  commitAll(user.root);
  const worktree = join(tempFolder(), 'side');
  git(user.root, 'worktree', 'add', worktree);
  const { call } = await connect(user);
  const before = filesIn(worktree);

  expect(await call('todo_status', { root: worktree, slug: 't1', state: 'doing' })).toContain(`Root: ${user.root}`);
  expect(filesIn(worktree)).toEqual(before);
  const list = await call('todo_list');
  expect([byteLength(list) <= 4000, /and \d+ more/.test(list)]).toEqual([true, true]);
});

describe('the plan', () => {
  it('checks dependencies, changes nothing when it refuses, and survives a restart', async () => {
    const user = await userWithLedger();
    const { call } = await connect(user);
    const session = { sessionId: 'one' };
    const change = (input) => call('todo_write', input, session);
    await change({ action: 'add', id: 'todo_1', title: 'Design' });
    expect(
      JSON.parse(await change({ action: 'add', title: 'Build', category: 'api', dependsOn: ['todo_1', 'later'] })).item
        .id,
    ).toBe('todo_2');
    const before = await call('todo_read', {}, session);

    expect(await change({ action: 'update', id: 'todo_1', title: 'X', dependsOn: ['todo_2'] })).toContain(
      'Cyclic dependency',
    );
    expect(await change({ action: 'update', id: 'todo_2', title: 'X', status: 'in_progress' })).toContain(
      'blocked by incomplete dependencies: todo_1, later',
    );
    expect(await (await connect(user)).call('todo_read', {}, session)).toBe(before);
    expect(JSON.parse(await call('todo_read', {}, { sessionId: 'two' })).total).toBe(0);

    await change({ action: 'update', id: 'todo_1', status: 'completed' });
    const prompt = () => agentOf(user).start('resume');
    expect(await prompt()).toContain('- [ ] [api] Build (todo_2) (blocked by: later)\n(✓ 1 completed hidden)');
    write(user.home, 'settings.json', '{"planCollapsesFinished": false}');
    expect(await prompt()).toContain('- [x] Design (todo_1)');
    write(user.home, 'settings.json', '{"planInPrompt": false}');
    expect(await prompt()).not.toContain('Build');
  });

  it('belongs to the session whose hook saw the call, not to a stale one in the environment', async () => {
    const user = await userWithLedger();
    const { call } = await connect({ ...user, env: { ...user.env, CLAUDE_CODE_SESSION_ID: 'before-clear' } });
    const agent = agentOf(user, 'after-clear');
    await agent.start('clear');
    await agent.before(`${OURS}todo_write`, {}, { tool_use_id: 'toolu_1' });
    await call('todo_write', { action: 'add', title: 'Mine' }, { 'claudecode/toolUseId': 'toolu_1' });

    expect(await agent.prompt()).toContain('Mine');
  });
});
