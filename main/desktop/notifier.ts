import { Notification } from 'electron';
import * as z from 'zod/mini';
import { type Alert, isAnswered, type Notified, planAlerts } from '../notifications/alerts';
import { onWaitsChanged, waitsIn } from '../workspace/queries/waits';
import { LONGEST_TIMER_MS } from '../workspace/watch/watch-workspace';
import type { Workspace } from '../workspace/model/workspace';
import { describeAlerts } from './alert-text';
import type { Destination } from './contract';
import { notificationBody } from './plain-text';
import type { Preferences } from './preferences';
import type { JsonStore } from './json-store';
import { strings } from './strings';

/** Changes wait for a lull this long, so that a burst becomes one notification, but never longer than the most. */
const LULL_MS = 1500;
const MOST_WAIT_MS = 10_000;
/** A notification that is garbage-collected loses its click handler. */
const KEPT_NOTIFICATIONS = 50;

const notifiedSchema = z.record(z.string(), z.object({ episode: z.number(), seenAt: z.number() }));

interface NotifierOptions {
  workspace: Workspace;
  preferences: Preferences;
  /** What the owner has been told, so that a restart does not tell it again. */
  store: JsonStore;
  isOnScreen: (repo: string, agent?: string) => boolean;
  open: (destination: Destination) => void;
  /** Whether the system showed the latest notification. */
  delivered: (wasShown: boolean) => void;
  failed: (error: unknown) => void;
}

export function startNotifier({
  workspace,
  preferences,
  store,
  isOnScreen,
  open,
  delivered,
  failed,
}: NotifierOptions): () => Promise<void> {
  const { now } = workspace.options;
  let shown: { notification: Notification; alerts: Alert[] }[] = [];
  let notified: Notified = notifiedSchema.safeParse(store.read().notified).data ?? {};
  let lullTimer: NodeJS.Timeout | undefined;
  /** Apart from the lull, so that one busy agent does not put off the notification about another. */
  let dueTimer: NodeJS.Timeout | undefined;
  let waitingSince: number | undefined;
  let isStopped = false;

  function notify(alerts: Alert[]): void {
    const { title, body, destination } = describeAlerts(alerts, strings[preferences.language], now());
    const notification = new Notification({ title, body: notificationBody(body, process.platform) });
    notification.on('click', () => open(destination));
    notification.on('show', () => delivered(true));
    notification.on('failed', (_event, error) => {
      failed(new Error(`A notification was not shown: ${error}`));
      delivered(false);
    });
    notification.show();
    if (shown.push({ notification, alerts }) > KEPT_NOTIFICATIONS) shown.shift();
  }

  function withdrawAnswered(): void {
    if (shown.length === 0) return;
    const waits = waitsIn(workspace);
    const answered = shown.filter(({ alerts }) => alerts.every((alert) => isAnswered(alert, waits)));
    for (const { notification } of answered) notification.close();
    shown = shown.filter((each) => !answered.includes(each));
  }

  function check(): void {
    waitingSince = undefined;
    clearTimeout(lullTimer);
    clearTimeout(dueTimer);
    const { agents } = waitsIn(workspace);
    const plan = planAlerts({ repositories: workspace.repositories, agents }, notified, {
      settings: preferences.current,
      now: now(),
      isOnScreen,
    });
    if (plan.alerts.length > 0) notify(plan.alerts);
    if (JSON.stringify(plan.notified) !== JSON.stringify(notified)) {
      store.write({ notified: plan.notified }).catch(failed);
    }
    notified = plan.notified;
    if (plan.checkAt < Infinity) dueTimer = setTimeout(checkWhenDue, Math.min(plan.checkAt - now(), LONGEST_TIMER_MS));
  }

  /** No watcher reports that the owner has undone an agent's edits in their editor. */
  function checkWhenDue(): void {
    workspace
      .checkCommits()
      .then(() => {
        if (!isStopped) check();
      })
      .catch(failed);
  }

  function checkSoon(): void {
    waitingSince ??= performance.now();
    clearTimeout(lullTimer);
    lullTimer = setTimeout(check, Math.min(LULL_MS, waitingSince + MOST_WAIT_MS - performance.now()));
  }

  const subscriptions = (['changed', 'list', 'staleness'] as const).map((name) => workspace.on(name, checkSoon));
  subscriptions.push(
    workspace.on('changed', withdrawAnswered),
    onWaitsChanged(workspace, () => {
      withdrawAnswered();
      checkSoon();
    }),
  );
  checkSoon();
  return () => {
    isStopped = true;
    for (const unsubscribe of subscriptions) unsubscribe();
    clearTimeout(lullTimer);
    clearTimeout(dueTimer);
    return store.settled();
  };
}
