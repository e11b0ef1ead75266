import { sendMessage } from '../../agents/messages/send';
import { repositoryRoot } from '../../git/checkout';
import { openTaskLedger } from '../../ledger/find';
import { taskPath } from '../../ledger/layout';
import { sharedLedgerIn } from '../../ledger/shared';
import { listedNames } from '../../repos/names';
import { type Landing, landingOf, setMark } from '../../review/landing/records';
import { REQUEST_NAMES, REQUEST_TEXTS } from '../../git/landing-requests';
import { refusal } from '../../text/refusal';
import { acceptedWork, landingRow, unlandedOf } from '../../workspace/queries/unlanded';
import type { Context, Handlers } from '../define';
import { announce, cannotWake } from '../messages/sending';
import { openWorkspace } from '../open-workspace';
import { rememberChoice } from './choice';
import type { landingOperations } from './contract';
import { checkLandings, mayHaveWorktreeToRemove, removableWorktrees, withdrawRequests } from './following';

interface Address {
  root?: string;
  slug: string;
}

/** With whether it has landed as of now. */
async function requireLanding(input: Address, context: Context): Promise<Landing> {
  const { slug } = input;
  const ledger = await openTaskLedger(input, context);
  const read = () => landingOf(context.home, repositoryRoot(ledger.root), slug);
  const known = read();
  if (known && known.landedAt === undefined) await checkLandings(context, [known]);
  const landing = read();
  if (!landing || ledger.has(taskPath(slug))) throw refusal('landing.unknown', { slug });
  return landing;
}

async function requireRemovable(input: Address, context: Context) {
  const { slug } = input;
  const landing = await requireLanding(input, context);
  if (landing.landedAt === undefined) throw refusal('landing.not-landed', { slug });
  // Other work in the same worktree may have landed with this.
  await checkLandings(context);
  const { inspectWorktree, removeWorktree, worktreeOf } = await import('../../review/landing/worktree');
  const checkout = worktreeOf(landing);
  if (!checkout) throw refusal('landing.no-worktree', { slug });
  const found = await inspectWorktree(checkout, landing, context);
  if (typeof found === 'string') throw refusal('landing.worktree-in-use', { path: checkout.top, use: found });
  return { landing, found, remove: () => removeWorktree(checkout) };
}

export const handlers: Handlers<typeof landingOperations> = {
  async 'landing.check'(_input, context) {
    await checkLandings(context);
    return {};
  },

  'landing.removable': (_input, context) => removableWorktrees(context),

  async 'landing.list'(_input, context) {
    const workspace = await openWorkspace(context);
    const inWorktrees = acceptedWork(workspace).filter(({ landing }) => mayHaveWorktreeToRemove(landing));
    return { unlanded: unlandedOf(workspace), worktrees: inWorktrees.length };
  },

  'landing.of-task'({ root, slug }, { home }) {
    const landing = landingOf(home, repositoryRoot(root), slug);
    // Dismissed work is no longer followed, so nothing is known of it.
    const isKnown = landing && (landing.landedAt !== undefined || landing.dismissedAt === undefined);
    if (!isKnown) return {};
    const nameOf = listedNames(home);
    return { landing: landingRow(landing, nameOf(landing.repo)) };
  },

  async 'landing.choose'({ root, land }, context) {
    await rememberChoice(root, land, context);
    return {};
  },

  async 'landing.ask'(input, context) {
    const { home, now, caller } = context;
    const landing = await requireLanding(input, context);
    const { root, slug, session } = landing;
    if (landing.landedAt !== undefined) throw refusal('landing.landed', { slug });
    await withdrawRequests(landing, context);
    const task = { root, slug, label: landing.label, sharedRoot: sharedLedgerIn(root)?.root ?? root };
    const to = { task, sentTo: session, cannotWake: cannotWake(session, context) };
    const sent = sendMessage(home, { kind: 'accept', at: now(), via: caller, text: REQUEST_TEXTS[input.land], ...to });
    setMark(home, landing, 'asked', { request: input.land, at: now() });
    setMark(home, landing, 'dismissedAt', undefined);
    await announce(sent.message, context);
    return { slug, message: `Asked the agent of ${slug} to ${REQUEST_NAMES[input.land]}.` };
  },

  async 'landing.dismiss'(input, context) {
    const { slug, undo } = input;
    const landing = await requireLanding(input, context);
    setMark(context.home, landing, 'dismissedAt', undo ? undefined : context.now());
    if (!undo) await withdrawRequests(landing, context);
    return { slug, message: undo ? `${slug} is followed again.` : `Dismissed ${slug}.` };
  },

  'landing.worktree': async (input, context) => (await requireRemovable(input, context)).found,

  async 'landing.remove-worktree'(input, context) {
    const { landing, found, remove } = await requireRemovable(input, context);
    const { path, ignored } = found;
    const agreed = new Set(input.ignored);
    if (!ignored.every((each) => agreed.has(each))) throw refusal('landing.worktree-in-use', { path, use: 'ignored' });
    await remove();
    setMark(context.home, landing, 'dismissedAt', context.now());
    const taken = ignored.length > 0 ? ` These ignored files went with it: ${ignored.join(', ')}` : '';
    return { path, message: `Removed ${path}. Its branch stays.${taken}` };
  },
};
