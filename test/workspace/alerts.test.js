import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeAlerts } from '../../main/desktop/alert-text';
import { strings } from '../../main/desktop/strings';
import { stampOf } from '../../main/ledger/format/dates';
import { defaultSettings } from '../../main/settings/schema';
import { planAlerts } from '../../main/notifications/alerts';
import { waitsIn } from '../../main/workspace/queries/waits';
import { HOUR, newWorkspace } from '../support/workspace';

async function owner(settings) {
  const { clock, workspace, ledger } = await newWorkspace();
  const self = { clock, ...ledger, isOnScreen: false };
  let notified = {};
  /** Moves the clock, and gives the reasons of what is notified then. */
  self.after = async (hours) => {
    clock.time += hours * HOUR;
    await workspace.refresh();
    const options = {
      settings: { ...defaultSettings, ...settings },
      now: clock.time,
      isOnScreen: () => self.isOnScreen,
    };
    const plan = planAlerts(
      { repositories: workspace.repositories, agents: waitsIn(workspace).agents },
      notified,
      options,
    );
    notified = JSON.parse(JSON.stringify(plan.notified));
    self.alerts = plan.alerts;
    return plan.alerts.map(({ reason }) => reason).join();
  };
  return self;
}

it('never nags about a ledger with nothing under way', async () => {
  const { run, after } = await owner();
  await run('add', { slug: 'a', title: 'A' });
  await run('add', { slug: 'b', title: 'B', depends_on: ['a'] });
  expect(await after(24 * 90)).toBe('');
});

it('notifies a stalled task once per episode', async () => {
  const { run, after } = await owner();
  await run('add', { slug: 'a', title: 'A', status: 'doing' });
  expect([await after(47), await after(2), await after(7 * 24 - 49)]).toEqual(['', 'stalled', '']);
  await run('note', { slug: 'a', note: 'Back on it' });
  expect([await after(47), await after(2)]).toEqual(['', 'stalled']);
});

it('notifies a review and a question, then gives one digest a day', async () => {
  const { run, after } = await owner();
  await run('add', { slug: 'a', title: 'A', status: 'review' });
  await run('add', { slug: 'b', title: 'B', status: 'blocked' });
  expect([await after(0.01), await after(23), await after(2), await after(12), await after(13)]).toEqual([
    'review,blocked',
    '',
    'waiting',
    '',
    'waiting',
  ]);
});

it('takes the original’s turn lines as Behind, after 30 quiet minutes, until the next write', async () => {
  const { root, run, after, clock } = await owner();
  appendFileSync(
    join(root, '_todo/context/log.md'),
    `- ${stampOf(clock.time + 1000)} [#2] [turn 1] 9 tools (4 write-class); no ledger update this turn\n`,
  );
  expect([await after(0.4), await after(0.2), await after(5)]).toEqual(['', 'behind', '']);
  expect((await run('inbox')).stale).toMatchObject([{ reason: 'behind', edits: 4 }]);
  await run('note', { note: 'Caught up' });
  expect((await run('inbox')).stale).toEqual([]);
});

it('holds back for a snooze and for quiet hours, and drops what is muted or on screen', async () => {
  const self = await owner({ quietHours: true, quietFrom: '22:00', quietUntil: '08:00' });
  const { run, after, clock } = self;
  clock.time = new Date(2026, 2, 4, 12).getTime();
  const update = (change) => run('repos.update', change, { caller: 'panel' });
  const ask = (slug) => run('add', { slug, title: slug, status: 'blocked' });

  await update({ snoozedUntil: clock.time + HOUR });
  await ask('a');
  expect([await after(0.5), await after(10), await after(10)]).toEqual(['', '', 'blocked']);

  await update({ muted: true });
  await ask('b');
  expect(await after(0.01)).toBe('');
  await update({ muted: false });
  await ask('c');
  self.isOnScreen = true;
  expect(await after(0.01)).toBe('');
  self.isOnScreen = false;
  expect(await after(1)).toBe('');
});

it('makes one notification of a burst', async () => {
  const self = await owner();
  for (let index = 0; index < 10; index++) {
    await self.run('add', { slug: `t${index}`, title: `Task ${index}`, status: 'review' });
  }
  await self.after(0);
  expect(describeAlerts(self.alerts, strings.en, self.clock.time)).toMatchObject({
    title: '10 things need you',
    body: expect.stringMatching(/Task 0 · Ready for review[^]*6 more/),
  });
});
