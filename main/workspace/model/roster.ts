import { join } from 'node:path';
import { shorten } from '../../text/text';
import { deleteExpired, isLive } from '../../agents/sessions/all';
import { readSession, sessionsFolder } from '../../agents/sessions/journal';
import { readPlan } from '../../agents/sessions/plan';
import type { Session } from '../../agents/sessions/session';
import { canBeAnswered } from '../../agents/waiting/answers';
import type { Wait } from '../../agents/waiting/wait';
import { branchOf, checkoutOf } from '../../git/checkout';
import { findHost } from '../../hosts/list';
import { trueState } from '../../hosts/true-state';
import type { ListedTask } from '../../parked/listed-task';

const STEPS_SHOWN = 50;

/** What a session needs of the owner. */
export interface Waiting extends Pick<Wait, 'reason' | 'text' | 'since' | 'tool' | 'detail' | 'options' | 'isCut'> {
  /** Set while `agent.permit` can answer it. */
  requestId?: string;
  /** The host's own dialog is open, so a reply would not reach the agent until that is answered. */
  isDialog: boolean;
  /** The task that the question blocks. That task's row is the same thing, and answering it ends the wait. */
  blockedTask?: { root: string; slug: string };
}

/** A session as the panel shows it. */
export interface Agent extends Pick<Session, 'id' | 'host' | 'cwd' | 'at' | 'promptedAt' | 'started' | 'delivered'> {
  hostName: string;
  root: string;
  repo?: string;
  /** Of a session without hooks, it is only known whether it is `live`. */
  status: 'working' | 'idle' | 'waiting' | 'live' | 'gone';
  /** Its Ledgerbar plan, or else its host's own task list. */
  plan: ListedTask[];
  /** The oldest thing that it waits for, and the rest, as when several subagents ask at once. */
  waiting?: Waiting;
  moreWaiting: Waiting[];
  task?: { root: string; slug: string; label: string };
  branch?: string;
  lastWords?: string;
}

function waitingOf(wait: Wait): Waiting {
  const { id, reason, text, since, tool, detail, options, isCut, dialog } = wait;
  const requestId = canBeAnswered(wait) ? id : undefined;
  return { reason, text, since, tool, detail, options, isCut, requestId, isDialog: dialog !== undefined };
}

function branchAt(folder: string): string | undefined {
  const checkout = checkoutOf(folder);
  return checkout && branchOf(checkout);
}

function statusOf(session: Session, now: number): Agent['status'] {
  if (session.status === 'ended' || !isLive(session, now)) return 'gone';
  if (session.waits.length > 0) return 'waiting';
  return session.host ? session.status : 'live';
}

/** The agents' sessions, as last read. */
export class Roster {
  readonly #known = new Map<string, { session: Session; plan: ListedTask[]; branch?: string; modifiedAt: number }>();

  constructor(private readonly home: string) {}

  #readOne(name: string, modifiedAt: number): void {
    const session = readSession(join(sessionsFolder(this.home), name));
    const plan = session.host ? readPlan(this.home, session.id) : [];
    if (session.host ?? session.client) {
      const branch = session.status === 'ended' || !session.cwd ? undefined : branchAt(session.cwd);
      this.#known.set(name, { session, plan: plan.length > 0 ? plan : session.hostTasks, branch, modifiedAt });
    } else {
      this.#known.delete(name);
    }
  }

  /** Reads the files named, and returns the checkouts in which their sessions work or worked. */
  readFiles(names: Iterable<string>): Set<string> {
    const roots = new Set<string>();
    const noteRoot = (name: string) => {
      const root = this.#known.get(name)?.session.root;
      if (root) roots.add(root);
    };
    for (const name of new Set([...names].map((each) => each.replace(/\..*/, '.jsonl')))) {
      noteRoot(name);
      this.#readOne(name, 0);
      noteRoot(name);
    }
    return roots;
  }

  readAll(now: number): void {
    const files = new Map(deleteExpired(this.home, now).map(({ name, modifiedAt }) => [name, modifiedAt]));
    for (const name of this.#known.keys()) if (!files.has(name)) this.#known.delete(name);
    for (const [name, modifiedAt] of files) {
      if (name.endsWith('.jsonl') && this.#known.get(name)?.modifiedAt !== modifiedAt) this.#readOne(name, modifiedAt);
    }
  }

  get sessions(): Session[] {
    return [...this.#known.values()].map(({ session }) => session);
  }

  /** Those that are live, and those that `isWanted` for the tasks they touched. */
  agents(now: number, isWanted: (root: string, slug: string) => boolean): Agent[] {
    return [...this.#known.values()].flatMap(({ session: recorded, plan, branch }) => {
      const session = trueState(recorded);
      const { id, host, cwd, root = cwd, at, promptedAt, started, delivered, lastWords } = session;
      const status = statusOf(session, now);
      if (status === 'gone' && !host) return [];
      if (status === 'gone' && !Object.keys({ ...started, ...delivered }).some((slug) => isWanted(root, slug))) {
        return [];
      }
      const steps =
        status === 'gone'
          ? []
          : plan.slice(0, STEPS_SHOWN).map((step) => ({ status: step.status, title: shorten(step.title, 200) }));
      const hostName = findHost(host)?.name ?? '';
      const [waiting, ...moreWaiting] = status === 'waiting' ? session.waits.map(waitingOf) : [];
      const place = { id, host, hostName, cwd, root, branch };
      return { ...place, at, promptedAt, started, delivered, status, plan: steps, waiting, moreWaiting, lastWords };
    });
  }
}
