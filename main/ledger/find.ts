import { statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { existingPath } from '../fs/existing-path';
import { isInside, realPath, upwardFrom } from '../fs/paths';
import { checkoutOf, wasMovedWithoutGit } from '../git/checkout';
import { refusal, unlessFailed } from '../text/refusal';
import { isAboveProjects } from './above-projects';
import { JoinedLedger } from './joined';
import { type TaskFolder, taskPath } from './layout';
import type { Ledger } from './ledger';
import { ledgerIn, newLedgerIn } from './locate';
import { Checkouts, sharedLedgerIn } from './shared';
import { isSlug } from './slug';
import { listRecent, rememberUse } from '../repos/recent';
import { requireSettings } from '../settings/settings';
import type { Caller } from '../settings/caller';
import { isInSample } from '../repos/sample';

type Place = Pick<Caller, 'caller' | 'cwd' | 'env' | 'home'>;

export interface TaskAddress {
  root?: string;
  slug?: string;
  /** The task may be one to add, so no other repository is searched for it. */
  mayBeNew?: boolean;
}

const pinnedRoot = (home: string) => requireSettings(home, ['pinnedRoot']).pinnedRoot;

/** The nearest ledger at or above a folder. In a repository it is the one that all its checkouts share. */
export function searchUpward(start: string): Ledger | undefined {
  const checkouts = Checkouts.around(start);
  if (!checkouts) return firstLedger(upwardFrom(start), ledgerIn);
  const folders = [...upwardFrom(start)].filter((folder) => isInside(checkouts.own.top, folder));
  // A ledger that only other worktrees have comes last, or one that the main checkout has moved would come back.
  const ledger =
    firstLedger(folders, (folder) => checkouts.mainLedger(folder) ?? (ledgerIn(folder) && checkouts.standIn(folder))) ??
    firstLedger(folders, (folder) => checkouts.standIn(folder));
  // Such a folder cannot prove which repository it belongs to, and using its own copy would split the ledger.
  if (ledger && wasMovedWithoutGit(checkouts.own)) throw refusal('repos.worktree-moved', { path: checkouts.own.top });
  const top = checkouts.mainTop ?? checkouts.own.top;
  return ledger ?? (dirname(top) === top ? undefined : searchUpward(dirname(top)));
}

function firstLedger(folders: Iterable<string>, ledgerAt: (folder: string) => Ledger | undefined): Ledger | undefined {
  for (const folder of folders) {
    const ledger = ledgerAt(folder);
    if (ledger) return ledger;
  }
  return undefined;
}

/** Also notes which checkout asks. */
function joined(shared: Ledger | undefined, start: string): JoinedLedger | undefined {
  if (!shared) return undefined;
  const own = checkoutOf(start)?.top;
  const home = checkoutOf(shared.root)?.top;
  return new JoinedLedger(shared, own && home && join(own, relative(home, shared.root)));
}

/** In order: the argument, the configured root, the working folder, `TODO_ROOT`. The panel names its root exactly. */
export function findLedger(root: string | undefined, { caller, cwd, env, home }: Place): JoinedLedger | undefined {
  if (caller === 'panel') return root ? joined(sharedLedgerIn(root), root) : undefined;
  const from = (start: string) => joined(searchUpward(start), start);
  const chosen = root || pinnedRoot(home);
  if (chosen) return from(existingPath(chosen, cwd));
  return from(realPath(cwd)) ?? (env.TODO_ROOT ? from(existingPath(env.TODO_ROOT, cwd)) : undefined);
}

/** For a command run where there is no ledger: the only recent repository that has this task. */
function ledgerWithTask(slug: string, roots: string[]): JoinedLedger | undefined {
  const holders = roots.flatMap((root) => {
    const ledger = unlessFailed(() => joined(sharedLedgerIn(root), root));
    const has = (folder: TaskFolder) => unlessFailed(() => ledger?.has(taskPath(slug, folder)));
    return ledger && (has('tasks') || has('archived')) ? { ledger, isOpen: has('tasks') } : [];
  });
  const open = holders.filter(({ isOpen }) => isOpen);
  const found = new Map((open.length > 0 ? open : holders).map(({ ledger }) => [ledger.root, ledger]));
  if (found.size > 1) throw refusal('repos.slug-in-several', { slug, roots: [...found.keys()].sort() });
  return [...found.values()][0];
}

/** The sample's task never stands in the way of a real one, and an agent is not led to it. */
function farLedger(slug: string, { home, caller }: Place): JoinedLedger | undefined {
  const roots = listRecent(home).map(({ root }) => root);
  const samples = roots.filter((root) => isInSample(home, root));
  const own = roots.filter((root) => !samples.includes(root));
  return ledgerWithTask(slug, own) ?? (caller === 'agent' ? undefined : ledgerWithTask(slug, samples));
}

/**
 * The ledger in which an existing task lives, or a new one is to. The owner can name a task of any recent repository
 * from anywhere. An agent can only where it has no ledger of its own, so that a mistyped slug changes no other project.
 */
export async function openTaskLedger({ root, slug, mayBeNew }: TaskAddress, context: Place): Promise<Ledger> {
  if (slug === undefined || !isSlug(slug)) return openLedger(root, context);
  const near = findLedger(root, context);
  const isNear = near && (near.has(taskPath(slug)) || near.has(taskPath(slug, 'archived')));
  const isNamed = Boolean(root || pinnedRoot(context.home));
  const mayBeFar = !mayBeNew && !isNamed && (!near || (!isNear && context.caller === 'terminal'));
  const far = mayBeFar ? farLedger(slug, context) : undefined;
  return (await opened(far ?? near, root, context)).placeOf(slug);
}

/** Also lists the repository as recent. */
export async function openLedger(root: string | undefined, context: Place): Promise<JoinedLedger> {
  return opened(findLedger(root, context), root, context);
}

async function opened(ledger: JoinedLedger | undefined, root: string | undefined, context: Place) {
  if (!ledger) {
    const start = resolve(context.cwd, root || pinnedRoot(context.home));
    throw refusal('input.no-ledger', { path: start });
  }
  if (context.caller !== 'panel') await rememberUse(context.home, ledger.root);
  return ledger;
}

/** Where `init` works: in the folder named, with no search, but in the checkout that keeps the repository's ledger. */
export function ledgerToCreate(root: string | undefined, { caller, cwd, env, home }: Place): Ledger {
  const named = root || pinnedRoot(home) || (sharedLedgerIn(realPath(cwd)) ? '' : (env.TODO_ROOT ?? ''));
  const folder = existingPath(named, cwd);
  // An agent may not know which folder its tools were started in, so "." does not name one.
  if (caller === 'agent' && !isAbsolute(named) && isAboveProjects(folder, env)) {
    throw refusal('input.not-a-project', { path: folder });
  }
  if (!statSync(folder).isDirectory()) throw refusal('input.not-a-folder', { path: folder });
  return sharedLedgerIn(folder) ?? newLedgerIn(Checkouts.around(folder)?.placeForNewLedger(folder) ?? folder);
}
