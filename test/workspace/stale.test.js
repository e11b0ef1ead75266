import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { strings } from '../../main/desktop/strings';
import { trayMenu } from '../../main/desktop/tray/menu';
import { uncommittedSince } from '../../main/git/uncommitted-since';
import { defaultSettings } from '../../main/settings/schema';
import { Workspace } from '../../main/workspace/model/workspace';
import { agentIn, repositoryWith } from '../support/agents-at-work';
import { commitAll, git } from '../support/folders';
import { bin, node } from '../support/processes';
import { HOUR, newWorkspace, watching } from '../support/workspace';

const PANEL = { caller: 'panel' };

it.each([
  ['Which day is safe for an outage?', true],
  ['Needs your go-ahead', true],
  ['Waiting for approval', true],
  ['Need the production API key', true],
  ['等用户确认', true],
  ['Waiting for the upstream 4.2 release', false],
  ['Waiting for approval from the vendor', false],
  ['See https://example.com/issues?id=4', false],
  ['CI is down', false],
  ['等财务审批，预计下周三', false],
  ['Need the API key for the payment provider', true],
  ['Decide whether to drop IE support', true],
  ['Need a decision: wait for upstream or fork', true],
  ['Need access to the staging database', true],
  ['Should we keep the old format', true],
  ['Waiting for the upstream release. Also need the deploy password', true],
  ['需要第三方支付的密钥', true],
  ['需要生产数据库的权限', true],
  ['Waiting for the upstream release; nothing needed from you', false],
  ['Waiting for the package owner to publish', false],
  ['Waiting for release-please to cut 4.2', false],
  ['Waiting for the token quota to reset', false],
  ['Waiting for upstream to confirm the bug', false],
  ['Waiting for App Store approval', false],
  ['已向上游申请新版本', false],
  ['等上游发布，无需你操作', false],
])('a task blocked with “%s” is in the Inbox: %s', async (blocker, isListed) => {
  const { run } = (await newWorkspace()).ledger;
  await run('add', { slug: 'a', title: 'A', status: 'blocked', blocker });
  expect((await run('inbox')).blocked.length).toBe(Number(isListed));
});

it('finds a request beside a wait for a predecessor, but not in its name', async () => {
  const { run } = await repositoryWith({});
  await run('add', { slug: 'approval', title: 'First' });
  await run('add', { slug: 'a', title: 'A', depends_on: ['approval'] });
  expect((await run('inbox')).blocked).toEqual([]);
  await run('edit', { slug: 'a', blocker: 'Need the production API key' });
  expect((await run('inbox')).blocked).toMatchObject([{ slug: 'a' }]);
});

it('raises no alarm for a drop that an agent which has gone cannot be told of', async () => {
  const repository = await repositoryWith({});
  const agent = await agentIn({ ...repository, now: Date.now }, 'one', 'claude', repository.root);
  await agent.start('a');
  await agent.send('SessionEnd', { reason: 'other' });
  await repository.run('drop', { slug: 'a', reason: 'Not needed' }, PANEL);
  expect((await repository.run('inbox')).undelivered).toEqual([]);
});

it('lists and prints what an agent asks on a task that is then given a predecessor', async () => {
  const { run, env } = await repositoryWith({});
  await run('add', { slug: 'first', title: 'First' });
  await run('add', { slug: 'a', title: 'A', depends_on: ['first'] });
  await run('ask', { slug: 'a', question: 'Name the format' });
  await run('status', { slug: 'a', state: 'blocked', blocker_cause: 'dependency' });
  expect((await node([bin(), 'inbox'], { env })).stdout).toMatch(/ a .* A +Name the format\n/);
});

it.each([
  ['an edit', 'edit', { slug: 'a', goal: 'Faster' }],
  ['a checkpoint', 'checkpoint', { slug: 'a', summary: 'Half done', next: 'The rest' }],
])('takes %s as activity', async (_, name, input) => {
  const { clock, ledger } = await newWorkspace();
  const staleAfter = async (hours) => {
    clock.time += hours * HOUR;
    return (await ledger.run('inbox')).stale.length;
  };
  await ledger.run('add', { slug: 'a', title: 'A', status: 'doing' });
  clock.time += 24 * HOUR;
  await ledger.run(name, input);
  expect([await staleAfter(47), await staleAfter(2)]).toEqual([0, 1]);
});

it('shows a snooze in the tray, and announces its end', async () => {
  const { clock, workspace, ledger, repository } = await newWorkspace();
  const labels = () =>
    trayMenu([repository], { agents: [], tasks: [] }, strings.en, clock.time).map(({ label }) => label);
  const snoozedUntil = clock.time + HOUR;
  await ledger.run('repos.update', { snoozedUntil }, PANEL);
  await workspace.refresh();
  expect(labels().join()).toContain('snoozed until');
  expect(repository.staleness.changesAt).toBe(snoozedUntil);

  const { revision } = repository;
  clock.time = snoozedUntil;
  workspace.updateStaleness();
  expect(repository.revision).toBe(revision + 1);
  expect(labels().join()).not.toContain('snoozed');
});

it('follows each checkout that is behind until it is committed, and asks git nothing while nothing changes', async () => {
  const repository = await repositoryWith({});
  const tree = join(repository.folder, 'tree');
  git(repository.root, 'worktree', 'add', tree);
  const { home, env } = repository;
  const askGit = vi.fn(uncommittedSince);
  const workspace = new Workspace({ home, env, now: Date.now, thresholds: () => defaultSettings, askGit });
  await watching(workspace);
  const behind = () => workspace.repositories[0].staleness.stale.map(({ checkout }) => checkout);
  for (const [id, folder] of Object.entries({ one: repository.root, two: tree })) {
    const agent = await agentIn({ ...repository, now: Date.now }, id, 'claude', folder);
    for (const path of ['a', 'b', 'c']) await agent.write(path, id);
  }
  await expect.poll(behind, { timeout: 20_000 }).toEqual([repository.root, tree]);

  await workspace.refresh();
  askGit.mockClear();
  await workspace.refresh();
  expect(askGit).not.toHaveBeenCalled();

  commitAll(repository.root);
  await expect.poll(behind, { timeout: 20_000 }).toEqual([tree]);
  commitAll(tree);
  await expect.poll(behind, { timeout: 20_000 }).toEqual([]);
}, 90_000);

it('asks git about a file that an agent keeps editing only when its turn ends', async () => {
  const repository = await repositoryWith({ a: 'Committed' });
  const { home, env, root } = repository;
  const askGit = vi.fn(uncommittedSince);
  const workspace = new Workspace({ home, env, now: Date.now, thresholds: () => defaultSettings, askGit });
  const agent = await agentIn({ ...repository, now: Date.now }, 'one', 'claude', root);
  async function behindAfterStep() {
    workspace.readSessions(new Set(['one.jsonl']));
    await workspace.checkCommits(undefined, 'agent-step');
    return workspace.repositories[0].staleness.stale.length;
  }
  for (const text of ['1', '2', '3']) await agent.write('a', text);
  await workspace.refresh();
  askGit.mockClear();

  await agent.write('a', 'Committed');
  expect(await behindAfterStep()).toBe(1);
  expect(askGit).not.toHaveBeenCalled();

  await agent.send('Stop', { last_assistant_message: 'Undone' });
  expect(await behindAfterStep()).toBe(0);
});
