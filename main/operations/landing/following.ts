// Keeps what is known of accepted work up to date. With none to look at, it loads nothing that runs git.
import { withdrawMessage } from '../../agents/messages/send';
import { readOpen } from '../../agents/messages/store';
import { listedNames } from '../../repos/names';
import { listRecent } from '../../repos/recent';
import { forgetLanding, isAwaited, type Landing, readLandings, setMark } from '../../review/landing/records';
import { REQUEST_TEXTS } from '../../git/landing-requests';
import { landingRow } from '../../workspace/queries/unlanded';
import type { Context } from '../define';
import type { RemovableRow } from './contract';

function listedLandings({ home, now }: Context): Landing[] {
  const all = readLandings(home, now());
  const listed = new Set(all.length > 0 ? listRecent(home).map(({ root }) => root) : []);
  return all.filter(({ repo }) => listed.has(repo));
}

/** Takes back the requests that have not arrived and are no longer needed. One with the owner's own words stays. */
export async function withdrawRequests(landing: Landing, context: Context): Promise<void> {
  const { root, slug } = landing;
  const requests = readOpen(context.home).filter(
    ({ message: { task, text } }) =>
      task?.root === root && task.slug === slug && Object.values(REQUEST_TEXTS).includes(text),
  );
  for (const { marker } of requests) {
    const isWithdrawn = withdrawMessage(context.home, marker, context.now());
    if (isWithdrawn) setMark(context.home, landing, 'asked', undefined);
  }
  if (requests.length > 0) await context.onWritten?.({ kind: 'messages' });
}

/** A repository that git cannot read keeps its work listed, and does not hold up the others. */
export async function checkLandings(context: Context, landings = listedLandings(context).filter(isAwaited)) {
  if (landings.length === 0) return;
  const { home, now } = context;
  const { landingChecker } = await import('../../review/landing/check');
  const check = landingChecker(home);
  async function update(landing: Landing): Promise<void> {
    const finding = await check(landing);
    if (finding.kind === 'not-landed') setMark(home, landing, 'checkedTips', finding.tips);
    if (finding.kind === 'no-round') forgetLanding(home, landing.repo, landing.slug);
    if (finding.kind !== 'landed') return;
    setMark(home, landing, 'landedAt', now());
    await withdrawRequests(landing, context);
  }
  for (const landing of landings) await update(landing).catch(() => undefined);
}

export const mayHaveWorktreeToRemove = ({ landedAt, dismissedAt, worktree }: Landing): boolean =>
  landedAt !== undefined && dismissedAt === undefined && worktree !== undefined;

/** A worktree in which several tasks landed is offered once, with the last of them. */
export async function removableWorktrees(context: Context): Promise<RemovableRow[]> {
  const landed = listedLandings(context).filter(({ worktree }) => worktree !== undefined);
  const lastInEach = new Map(landed.map((landing) => [[landing.repo, landing.worktree].join(), landing]));
  const candidates = [...lastInEach.values()].filter(mayHaveWorktreeToRemove);
  if (candidates.length === 0) return [];
  const { inspectWorktree, worktreeOf } = await import('../../review/landing/worktree');
  const nameOf = listedNames(context.home);
  const rows: RemovableRow[] = [];
  for (const landing of candidates) {
    const checkout = worktreeOf(landing);
    const worktree = checkout && (await inspectWorktree(checkout, landing, context).catch(() => undefined));
    if (typeof worktree === 'object') rows.push({ ...landingRow(landing, nameOf(landing.repo)), worktree });
  }
  return rows;
}
