import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { planAlerts } from '../../main/notifications/alerts';
import { defaultSettings } from '../../main/settings/schema';
import { MINUTE_MS } from '../../main/text/format';
import { Workspace } from '../../main/workspace/model/workspace';
import { inboxOf } from '../../main/workspace/queries/inbox';
import { waitsIn } from '../../main/workspace/queries/waits';
import { agentIn } from '../support/agents-at-work';
import { commitAll, git, write } from '../support/folders';
import { userWithLedger } from '../support/user';

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun', 'Mon2', 'Tue2'];
const STEP_MS = 30 * MINUTE_MS;

/** Every row of an Inbox, in a few words each. */
function rowsOf({ agents, blocked, review, undelivered, stale, proposals, broken }) {
  return [
    ...agents.map(({ reason, id }) => `${reason} ${id}`),
    ...blocked.map(({ slug }) => `asks ${slug}`),
    ...review.map(({ slug, isOverdue }) => `review ${slug}${isOverdue ? ' (waiting)' : ''}`),
    ...undelivered.map(({ slug }) => `undelivered ${slug}`),
    ...stale.map(({ reason, task, edits }) => `${reason} ${task?.slug ?? edits}`),
    ...[...proposals, ...broken].map((row) => JSON.stringify(row)),
  ];
}

/** A repository, and an app that looks at it every half hour and keeps a record of all that it tells the owner. */
async function newWeek() {
  // Far from UTC, so that a weekend counted in the wrong zone moves the alarms.
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(() => vi.unstubAllEnvs());
  const clock = { time: new Date(2026, 2, 2, 8).getTime() };
  const now = () => (clock.time += 1);
  const user = await userWithLedger();
  const { home, env, root } = user;
  const workspace = new Workspace({ home, env, now, thresholds: () => defaultSettings });
  const owner = (name, input) => user.run(name, input, { caller: 'panel', now });
  const record = [];
  let shown = [];
  let notified = {};
  let halfHour = clock.time;

  function timeName() {
    const date = new Date(halfHour);
    return `${DAYS[date.getDate() - 2]} ${date.toTimeString().slice(0, 5)}`;
  }

  async function look() {
    // A minute on, whatever has just begun to wait has gone unanswered for long enough.
    clock.time = halfHour + MINUTE_MS;
    await workspace.refresh();
    const rows = rowsOf(await inboxOf(workspace));
    expect(new Set(rows).size).toBe(rows.length);
    const { repositories } = workspace;
    const circumstances = { settings: defaultSettings, now: halfHour + MINUTE_MS, isOnScreen: () => false };
    const plan = planAlerts({ repositories, agents: waitsIn(workspace).agents }, notified, circumstances);
    const news = [
      ...shown.filter((row) => !rows.includes(row)).map((row) => `- ${row}`),
      ...rows.filter((row) => !shown.includes(row)).map((row) => `+ ${row}`),
      ...plan.alerts.map(({ reason, task, agent }) => `! ${reason} ${task?.slug ?? agent?.id ?? ''}`.trim()),
    ];
    if (news.length > 0) {
      record.push(`${timeName()}  ${news.join(', ')}`);
      expect(rowsOf(await owner('inbox', {})), 'the command agrees with the app').toEqual(rows);
    }
    shown = rows;
    notified = plan.notified;
  }

  async function at(name) {
    while (timeName() !== name) {
      await look();
      halfHour += STEP_MS;
    }
    clock.time = halfHour;
  }

  function commit(folder = root) {
    clock.time += 2000;
    vi.stubEnv('GIT_COMMITTER_DATE', `${Math.floor(clock.time / 1000)} +0000`);
    commitAll(folder);
  }

  async function agent(id, folder) {
    const session = await agentIn({ ...user, now }, id, 'claude', folder);
    const agentsCall = (name, input) =>
      session.call(`mcp__ledgerbar__todo_${name}`, input, () => user.run(name, input, { session: id, now }));
    return {
      ...session,
      tool: agentsCall,
      stop: () => session.send('Stop', { last_assistant_message: 'Done.' }),
      end: () => session.send('SessionEnd'),
      async writeEach(...paths) {
        for (const path of paths) await session.write(path, `${id} ${now()}\n`);
      },
    };
  }

  const staleRow = async (reason) => {
    const { root: repo, id } = (await owner('inbox', {})).stale.find((row) => row.reason === reason);
    return { root: repo, id };
  };
  write(root, '.gitignore', '*.log\n');
  commit();
  return { ...user, at, now, owner, agent, commit, record, staleRow };
}

it('raises every true alarm of a week, and no false one', async () => {
  const { at, now, owner, agent, commit, record, staleRow, root, folder } = await newWeek();

  // One agent edits for days and never writes a note. Another leaves its task.
  await at('Mon 09:00');
  const steady = await agent('steady');
  async function steadyWork() {
    await steady.prompt();
    await steady.writeEach('importer.ts', 'reader.ts', 'writer.ts');
    await steady.stop();
  }
  await steady.start('importer');
  await steadyWork();
  const quitter = await agent('quitter');
  await quitter.start('abandoned');
  await quitter.end();

  // Three typo fixes are committed, and three files that git ignores are written.
  await at('Mon 10:00');
  const typist = await agent('typist');
  await typist.writeEach('a.md', 'b.md', 'c.md');
  await typist.shell('git commit -am typos', commit);
  await typist.writeEach('a.log', 'b.log', 'c.log');
  await typist.end();

  // Work begins just before its task does, changes the typos' files again, and then waits for somebody else.
  await at('Mon 11:00');
  const upgrader = await agent('upgrader');
  await upgrader.writeEach('a.md', 'b.md', 'c.md');
  await upgrader.start('upgrade');
  await upgrader.tool('note', { slug: 'upgrade', note: 'Waiting for the upstream 4.2 release', state: 'blocked' });
  await upgrader.end();

  await at('Mon 14:00');
  await owner('add', { slug: 'export', title: 'Export', depends_on: ['importer'] });
  await owner('add', { slug: 'report', title: 'Report', depends_on: ['importer'] });
  await owner('edit', { slug: 'export', blocker: 'CSV or JSON?' });
  await at('Mon 15:00');
  await owner('answer', { slug: 'export', text: 'CSV' });
  for (const { id } of (await owner('inbox', {})).undelivered) await owner('message.withdraw', { id });

  // A review is merged while it waits. Its agent polishes it after handing it in.
  await at('Tue 09:00');
  await steadyWork();
  const tree = join(folder, 'tree');
  git(root, 'worktree', 'add', tree);
  const brancher = await agent('brancher', tree);
  await brancher.start('cache');
  await brancher.writeEach('cache.ts');
  await brancher.submit('cache');
  commit(tree);
  git(root, 'merge', 'tree');
  await brancher.writeEach('x.ts', 'y.ts', 'z.ts');
  await brancher.end();

  // A send-back is for a session that has ended.
  await at('Tue 10:00');
  const leaver = await agent('leaver');
  await leaver.start('refunds');
  await leaver.submit('refunds');
  await leaver.end();
  await at('Tue 11:00');
  await owner('send-back', { slug: 'refunds', text: 'Cover partial refunds' });

  await at('Wed 10:00');
  await steadyWork();
  await at('Wed 11:00');
  await owner('alarm.snooze', { ...(await staleRow('stalled')), until: now() + 24 * 60 * MINUTE_MS });

  // Edits with no task are left uncommitted, twice.
  await at('Wed 14:00');
  const drifter = await agent('drifter');
  await drifter.writeEach('d.ts', 'e.ts', 'f.ts');
  await drifter.stop();
  await at('Wed 16:00');
  await owner('alarm.dismiss', await staleRow('behind'));
  await at('Wed 17:00');
  await drifter.prompt();
  await drifter.writeEach('d.ts', 'e.ts');
  await at('Wed 17:30');
  await drifter.writeEach('f.ts');
  await drifter.end();
  await at('Wed 19:00');
  commit();

  await at('Thu 10:00');
  await steadyWork();
  await at('Thu 12:00');
  await owner('status', { slug: 'abandoned', state: 'todo', from: 'doing' });
  const { version } = await owner('panel.task', { slug: 'cache' });
  const { digest } = await owner('panel.work', { slug: 'cache' });
  await owner('accept', { slug: 'cache', version, digest });

  await at('Fri 10:00');
  await steady.prompt();
  await steady.send('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'npm publish' } });
  await at('Fri 10:30');
  await steady.send('PostToolUse', { tool_name: 'Bash', tool_input: { command: 'npm publish' } });
  await steady.stop();

  // Eight hours of Friday, Monday and sixteen hours of Tuesday make 48. Closing a session is no work.
  await at('Fri 16:00');
  await steadyWork();
  await at('Mon2 09:00');
  await steady.end();
  await at('Tue2 17:00');
  await owner('alarm.dismiss', await staleRow('stalled'));
  await at('Tue2 23:00');

  expect(record).toEqual([
    'Mon 14:00  + asks export, ! blocked export',
    'Mon 15:00  - asks export',
    'Tue 09:00  + review cache, ! review cache',
    'Tue 10:00  + review refunds, ! review refunds',
    'Tue 11:00  - review refunds, + undelivered refunds',
    'Wed 09:00  - review cache, + review cache (waiting), + stalled abandoned, ! stalled abandoned, ! waiting cache',
    'Wed 11:00  - stalled abandoned',
    'Wed 14:00  + behind 3',
    'Wed 14:30  ! behind',
    'Wed 16:00  - behind 3',
    'Wed 17:30  + behind 3',
    'Wed 18:00  ! behind',
    'Wed 19:00  - behind 3',
    'Thu 09:00  ! waiting cache',
    'Thu 11:00  + stalled abandoned',
    'Thu 12:00  - review cache (waiting), - stalled abandoned',
    'Fri 10:00  + permission steady, ! permission steady',
    'Fri 10:30  - permission steady',
    'Tue2 16:00  + stalled importer, ! stalled importer',
    'Tue2 17:00  - stalled importer',
  ]);
}, 180_000);
