import { DAY_MS, MINUTE_MS } from '../text/format';
import { isSampleSession } from '../repos/sample';
import type { Settings } from '../settings/schema';
import type { Repository } from '../workspace/model/repository';
import type { Stale, StaleReason, TaskAddress } from '../workspace/model/types';
import { folderOf, type WaitingAgent } from '../workspace/queries/waiting-agents';
import type { Waits } from '../workspace/queries/waits';

/** The log gives times to the second and task files to the millisecond, so one event can have two. */
const SAME_EVENT_MS = 2000;
/** A task that leaves with a branch switch and comes back must not notify again. */
const REMEMBER_MS = 60 * DAY_MS;
/** An owner who is at the terminal answers sooner than this, and needs no notification. */
const UNANSWERED_MS = 15_000;
const DIGEST = 'digest';

export interface Alert {
  reason: StaleReason | 'waiting' | 'review' | 'blocked' | WaitingAgent['waiting']['reason'];
  repo: string;
  name: string;
  task?: TaskAddress & { label: string };
  agent?: WaitingAgent;
  since: number;
  /** For Behind: the checkout, its branch if it is a worktree, and its edits. */
  behind?: Pick<Stale, 'checkout' | 'branch' | 'edits' | 'lastEditAt'>;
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
function quietUntil({ quietHours, quietFrom, quietUntil: until }: Settings, now: number): number {
  if (!quietHours) return 0;
  const [start, end] = [todayAt(quietFrom, now), todayAt(until, now)];
  if (start <= end) return now >= start && now < end ? end : 0;
  if (now < end) return end;
  return now >= start ? new Date(end).setDate(new Date(end).getDate() + 1) : 0;
}

type Candidate = Alert & { dueAt: number };

const isAboutStaleness = ({ reason }: Alert) => reason === 'behind' || reason === 'stalled' || reason === 'waiting';

function agentCandidate(agent: WaitingAgent): Candidate {
  const { reason, since } = agent.waiting;
  return { reason, repo: agent.repo ?? agent.root, name: folderOf(agent), agent, since, dueAt: since + UNANSWERED_MS };
}

function candidatesOf({ root: repo, name, rows, staleness }: Repository, settings: Settings) {
  const candidates: Candidate[] = [];
  const add = (
    reason: Alert['reason'],
    task: Alert['task'],
    since: number,
    more?: Pick<Candidate, 'behind' | 'dueAt'>,
  ) => {
    const address = task && { root: task.root, repo, slug: task.slug, label: task.label };
    candidates.push({ reason, repo, name, task: address, since, dueAt: 0, ...more });
  };
  for (const row of rows) {
    const since = row.since?.at ?? 0;
    if (row.needsOwner) add('blocked', row, since, { dueAt: since + UNANSWERED_MS });
    else if (row.state === 'review') add('review', row, since);
  }
  for (const { reason, task, since, checkout, branch, edits, lastEditAt = 0 } of staleness.stale) {
    const dueAt = lastEditAt + settings.behindQuietMinutes * MINUTE_MS;
    add(reason, task, since, task ? undefined : { behind: { checkout, branch, edits, lastEditAt }, dueAt });
  }
  for (const row of staleness.overdue) add('waiting', row, row.since?.at ?? 0);
  return candidates;
}

interface Circumstances {
  settings: Settings;
  now: number;
  /** Whether the focused panel already shows a repository, or the agent if one is given. */
  isOnScreen: (repo: string, agent?: string) => boolean;
}

/** Decides what to tell the owner now. */
export function planAlerts(
  { repositories, agents }: { repositories: Repository[]; agents: WaitingAgent[] },
  before: Notified,
  { settings, now, isOnScreen }: Circumstances,
): AlertPlan {
  const samples = repositories.filter(({ isSample }) => isSample);
  // Version 0.1.0 notified about its sample, and nothing of that should outlast the sample.
  const isAboutSample = (key: string) => samples.some(({ root }) => key.includes(`\n${root}\n`));
  const notified = Object.fromEntries(
    Object.entries(before).filter(([key, { seenAt }]) => now - seenAt < REMEMBER_MS && !isAboutSample(key)),
  );
  const digestAt = (before[DIGEST]?.episode ?? 0) + DAY_MS;
  const alerts = new Map<string, Alert>();
  let checkAt = Infinity;

  const records = new Map(repositories.map(({ root, record }) => [root, record]));
  const realAgents = agents.filter(({ id }) => !isSampleSession(id));
  const realRepositories = repositories.filter(({ isSample }) => !isSample);
  const candidates = [
    ...realAgents.map(agentCandidate),
    ...realRepositories.flatMap((each) => candidatesOf(each, settings)),
  ];
  const quietEndsAt = quietUntil(settings, now);

  for (const { dueAt, ...alert } of candidates) {
    const { reason, repo, task, agent, since, behind } = alert;
    const { muted, snoozedUntil = 0 } = records.get(repo) ?? {};
    const pausedUntil = Math.max(snoozedUntil, quietEndsAt);
    const isWanted = !muted && (isAboutStaleness(alert) ? settings.notifyStale : settings.notifyReviews);
    const subject = agent?.id ?? `${behind?.checkout ?? repo}\n${task?.slug ?? ''}`;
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
    // Committing some of the edits that were notified leaves the rest in the same episode.
    notified[key] = { episode: reason === 'waiting' ? now : (behind?.lastEditAt ?? since), seenAt: now };
    if (reason === 'waiting') checkAt = Math.min(checkAt, now + DAY_MS);
    // A review that is new to us and already overdue is mentioned once, as overdue.
    if (isWanted && !isOnScreen(repo, agent?.id)) alerts.set(subject, alert);
  }
  return { alerts: [...alerts.values()], notified, checkAt };
}

/** Whether an alert was about something that waited for the owner, and no longer does. */
export function isAnswered({ reason, agent, task, since }: Alert, waits: Waits): boolean {
  if (agent) return !waits.agents.some(({ id, waiting }) => id === agent.id && waiting.since === since);
  return reason === 'blocked' && !waits.tasks.some(({ repo, slug }) => repo === task?.repo && slug === task.slug);
}
