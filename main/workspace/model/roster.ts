import { join } from 'node:path';
import { shorten } from '../../text/text';
import { deleteExpired, isLive } from '../../agents/sessions/all';
import { readSession, SessionCache, sessionsFolder } from '../../agents/sessions/journal';
import { readPlan } from '../../agents/sessions/plan';
import type { Session } from '../../agents/sessions/session';
import { canBeAnswered } from '../../agents/waiting/answers';
import type { Wait } from '../../agents/waiting/wait';
import { branchOf, checkoutOf } from '../../git/checkout';
import { hostNameOf } from '../../hosts/list';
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
  /** Of that repository. */
  repoName?: string;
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

interface Known {
  /** As its journal has it, and as corrected by its host's report. */
  recorded: Session;
  session: Session;
  /** How it stood when it was read. */
  standing: string;
  plan: ListedTask[];
  branch: string | undefined;
  modifiedAt: number;
  /** While it works its journal grows, and only the new lines are parsed. */
  cache: SessionCache | undefined;
}

/** All of a session that can change with no event. */
function standingOf(session: Session, now: number): string {
  const status = statusOf(session, now);
  return status === 'gone'
    ? status
    : [status, ...session.waits.map((wait) => `${wait.id} ${canBeAnswered(wait)}`)].join();
}

const asItStands = (recorded: Session, now: number): Session =>
  isLive(recorded, now) ? trueState(recorded) : recorded;

/** The agents' sessions, as last read. */
export class Roster {
  readonly #known = new Map<string, Known>();

  constructor(
    private readonly home: string,
    private readonly now: () => number,
  ) {}

  #readOne(name: string, modifiedAt: number): void {
    const file = join(sessionsFolder(this.home), name);
    const cache = this.#known.get(name)?.cache;
    const recorded = cache?.read(file, '') ?? readSession(file);
    const session = asItStands(recorded, this.now());
    const plan = session.host ? readPlan(this.home, session.id) : [];
    if (session.host ?? session.client) {
      const branch = session.status === 'ended' || !session.cwd ? undefined : branchAt(session.cwd);
      const standing = standingOf(session, this.now());
      this.#known.set(name, {
        recorded,
        session,
        standing,
        plan: plan.length > 0 ? plan : session.hostTasks,
        branch,
        modifiedAt,
        cache: statusOf(session, this.now()) === 'working' ? (cache ?? new SessionCache()) : undefined,
      });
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

  /** The files of the sessions that have moved on since they were read, with no event to say so. */
  outdated(now: number): Set<string> {
    const moved = [...this.#known].filter(
      ([, { recorded, standing }]) => standing !== 'gone' && standing !== standingOf(asItStands(recorded, now), now),
    );
    return new Set(moved.map(([name]) => name));
  }

  /** Those that were live when read, as their journals have them. */
  get openSessions(): Session[] {
    return [...this.#known.values()].filter(({ standing }) => standing !== 'gone').map(({ recorded }) => recorded);
  }

  get sessions(): Session[] {
    return [...this.#known.values()].map(({ session }) => session);
  }

  /** Those that are live, and those that `isWanted` for the tasks they touched. */
  agents(now: number, isWanted: (root: string, slug: string) => boolean): Agent[] {
    return [...this.#known.values()].flatMap(({ session, plan, branch }) => {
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
      const hostName = hostNameOf(host) ?? '';
      const [waiting, ...moreWaiting] = status === 'waiting' ? session.waits.map(waitingOf) : [];
      const place = { id, host, hostName, cwd, root, branch };
      return { ...place, at, promptedAt, started, delivered, status, plan: steps, waiting, moreWaiting, lastWords };
    });
  }
}
