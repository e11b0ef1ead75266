import { expect, it, onTestFinished } from 'vitest';
import { describeAlerts } from '../../main/desktop/alert-text';
import { PanelPublisher } from '../../main/desktop/panel-publisher';
import { strings } from '../../main/desktop/strings';
import { trayMenu } from '../../main/desktop/tray/menu';
import { isAnswered, planAlerts } from '../../main/notifications/alerts';
import { waitsIn } from '../../main/workspace/queries/waits';
import { defaultSettings } from '../../main/settings/schema';
import { revealedLine } from '../../main/text/hidden-characters';
import { agentOf, OURS } from '../support/hooks';
import { HOUR, newWorkspace } from '../support/workspace';

/** A session on a task. Hooks read the real clock, so the workspace's starts from it. */
async function agentAtWork() {
  const { clock, shared, workspace, ledger } = await newWorkspace();
  const agent = agentOf({ root: ledger.root, env: { ...shared.env, LEDGERBAR_HOME: shared.home } });
  clock.time = Date.now();
  await agent.prompt();
  await ledger.run('claim', { slug: 'a', title: 'Webhooks' }, { session: 'one' });
  await agent.after(`${OURS}todo_start`, { slug: 'a' });

  async function waits() {
    await workspace.refresh();
    return waitsIn(workspace);
  }
  async function plan(now, notified = {}) {
    const { agents } = await waits();
    const circumstances = { settings: defaultSettings, now, isOnScreen: () => false };
    return planAlerts({ repositories: workspace.repositories, agents }, notified, circumstances);
  }
  return { ...ledger, workspace, agent, waits, plan };
}

it('notifies once after 15 seconds, unless snoozed or muted, and knows when it is answered', async () => {
  const { run, agent, waits, plan } = await agentAtWork();
  await agent.stop('Shall I publish\u202E it?');
  const { since } = (await waits()).agents[0].waiting;
  const dueAt = since + 15_000;

  expect(await plan(dueAt - 1)).toMatchObject({ alerts: [], checkAt: dueAt });
  const { alerts, notified } = await plan(dueAt);
  expect(describeAlerts(alerts, strings.en, dueAt)).toEqual({
    title: expect.stringContaining('Has a question'),
    body: 'Webhooks · Claude Code\nShall I publish‹U+202E› it?',
    destination: { agent: 'one' },
  });
  expect((await plan(dueAt + 1, notified)).alerts).toEqual([]);

  await run('repos.update', { snoozedUntil: since + HOUR }, { caller: 'panel' });
  expect(await plan(dueAt)).toMatchObject({ alerts: [], checkAt: since + HOUR });
  await run('repos.update', { muted: true }, { caller: 'panel' });
  expect((await plan(since + 2 * HOUR)).alerts).toEqual([]);

  expect(isAnswered(alerts[0], await waits())).toBe(false);
  await agent.prompt();
  expect(isAnswered(alerts[0], await waits())).toBe(true);
});

it('lists a question that blocks a task once, at the top of the tray menu', async () => {
  const { run, agent, waits, workspace } = await agentAtWork();
  await run('ask', { slug: 'a', question: 'Which store?' }, { session: 'one' });
  await agent.stop('Which store?');

  const listed = await waits();
  const menu = trayMenu(workspace.repositories, listed, strings.en, 0).filter(({ label }) => label);
  expect(menu.slice(0, 3).map(({ label }) => label)).toEqual([
    'Waiting for you',
    'Webhooks · Claude Code · now — Which store?',
    'Show/Hide Ledgerbar',
  ]);
});

it('sends the page nothing for an agent that only goes on working', async () => {
  const { agent, workspace } = await agentAtWork();
  await workspace.refresh();
  const sent = [];
  const publisher = new PanelPublisher({ workspace, state: () => ({}), send: (name) => sent.push(name) });
  onTestFinished(publisher.start());
  const minuteOf = () => Math.floor(workspace.agents[0].at / 60_000);
  const firstMinute = minuteOf();
  publisher.wholeLists();
  const look = () => {
    workspace.readSessions(new Set(['one.jsonl']));
    publisher.catchUp();
  };

  for (let call = 0; call < 5; call++) {
    await agent.after('Read', { file_path: 'code.ts' });
    look();
  }
  expect(sent.length).toBeLessThanOrEqual(minuteOf() - firstMinute);

  sent.length = 0;
  await agent.stop();
  look();
  expect(sent).toEqual(['agents']);
});

it.each([
  ['rm\u200B -rf', 'rm‹U+200B› -rf'],
  ['ls\rrm x', 'ls‹U+000D›rm x'],
  ['a\u00A0b\u{E0041}\u3164', 'a‹U+00A0›b‹U+E0041›‹U+3164›'],
  ['echo 你好\n\nrm x', 'echo 你好 ↵ rm x'],
])('shows every character of %j', (command, shown) => {
  expect(revealedLine(command)).toBe(shown);
});
