import { DAY_MS, MINUTE_MS } from '../text/format';
import type { Settings } from '../settings/schema';
import type { Repository } from '../workspace/model/repository';
import { waitsForOwner } from '../workspace/model/row-list';
import type { StaleReason, TaskAddress } from '../workspace/model/types';

/** The log gives times to the second and task files to the millisecond, so one event can have two. */
const SAME_EVENT_MS = 2000;
/** A task that leaves with a branch switch and comes back must not notify again. */
const REMEMBER_MS = 60 * DAY_MS;
const DIGEST = 'digest';

export interface Alert {
  reason: StaleReason | 'review' | 'blocked';
  repo: string;
  name: string;
  task?: TaskAddress & { label: string };
  since: number;
  edits?: number;
}

/** For each thing notified: which episode of it, and when it was last seen to hold. */
export type Notified = Record<string, { episode: number; seenAt: number }>;

export interface AlertPlan {
  alerts: Alert[];
  notified: Notified;
  /** When time alone may make another one due. */
  checkAt: number;
}

function todayAt(clock: string, now: number): number {
  const [hours = 0, minutes = 0] = clock.split(':').map(Number);
  return new Date(now).setHours(hours, minutes, 0, 0);
}

/** When the quiet hours that hold now will end; zero outside them. */
export function quietUntil({ quietHours, quietFrom, quietUntil: until }: Settings, now: number): number {
  if (!quietHours) return 0;
  const [start, end] = [todayAt(quietFrom, now), todayAt(until, now)];
  if (start <= end) return now >= start && now < end ? end : 0;
  if (now < end) return end;
  return now >= start ? new Date(end).setDate(new Date(end).getDate() + 1) : 0;
}

function candidatesOf({ root: repo, name, rows, staleness }: Repository, settings: Settings) {
  const candidates: (Alert & { dueAt: number })[] = [];
  const add = (
    reason: Alert['reason'],
    task: Alert['task'],
    since: number,
    more?: { edits?: number; dueAt: number },
  ) => {
    const address = task && { root: task.root, repo, slug: task.slug, label: task.label };
    candidates.push({ reason, repo, name, task: address, since, dueAt: 0, ...more });
  };
  for (const row of rows) {
    if (waitsForOwner(row)) add(row.needsOwner ? 'blocked' : 'review', row, row.since?.at ?? 0);
  }
  for (const { reason, tasks, since, edits, lastEditAt = 0 } of staleness.stale) {
    if (reason === 'behind') {
      add(reason, tasks[0], since, { edits, dueAt: lastEditAt + settings.behindQuietMinutes * MINUTE_MS });
    } else {
      for (const task of tasks) add(reason, task, task.since);
    }
  }
  return candidates;
}

/** Decides what to tell the owner now. `isOnScreen` says whether the focused panel already shows a repository. */
export function planAlerts(
  repositories: Repository[],
  before: Notified,
  { settings, now, isOnScreen }: { settings: Settings; now: number; isOnScreen: (repo: string) => boolean },
): AlertPlan {
  const notified = Object.fromEntries(Object.entries(before).filter(([, { seenAt }]) => now - seenAt < REMEMBER_MS));
  const digestAt = (before[DIGEST]?.episode ?? 0) + DAY_MS;
  const alerts = new Map<string, Alert>();
  let checkAt = Infinity;

  for (const repository of repositories) {
    const { muted, snoozedUntil = 0 } = repository.record;
    const pausedUntil = Math.max(snoozedUntil, quietUntil(settings, now));
    for (const { dueAt, ...alert } of candidatesOf(repository, settings)) {
      const { reason, repo, task, since } = alert;
      const isWanted =
        !muted && (reason === 'review' || reason === 'blocked' ? settings.notifyReviews : settings.notifyStale);
      const subject = `${repo}\n${reason === 'behind' ? '' : (task?.slug ?? '')}`;
      const key = reason === 'waiting' ? DIGEST : `${reason}\n${subject}`;
      const known = notified[key];
      if (reason === 'waiting' && !isWanted) continue;
      if (reason !== 'waiting' && known && since <= known.episode + SAME_EVENT_MS) {
        if (now - known.seenAt > DAY_MS) notified[key] = { ...known, seenAt: now };
        continue;
      }
      const heldUntil = Math.max(reason === 'waiting' ? digestAt : dueAt, isWanted ? pausedUntil : 0);
      if (heldUntil > now) {
        checkAt = Math.min(checkAt, heldUntil);
        continue;
      }
      notified[key] = { episode: reason === 'waiting' ? now : since, seenAt: now };
      if (reason === 'waiting') checkAt = Math.min(checkAt, now + DAY_MS);
      // A review that is new to us and already overdue is mentioned once, as overdue.
      if (isWanted && !isOnScreen(repo)) alerts.set(subject, alert);
    }
  }
  return { alerts: [...alerts.values()], notified, checkAt };
}
