import { repositoryRoot } from '../../git/checkout';
import type { LandingChoice, LandingRequest } from '../../git/landing-requests';
import { listRecent, saveRecent } from '../../repos/recent';
import type { ReviewedTask } from '../../review/changes/task';
import { landingOf, setMark } from '../../review/landing/records';
import type { Snapshot } from '../../review/rounds/task-store';
import type { Context } from '../define';

/** What Accept asks of the agent in the repository that has this folder. */
export function landingChoice(root: string, { home }: Context): LandingChoice {
  const repo = repositoryRoot(root);
  return listRecent(home).find((record) => record.root === repo)?.land ?? 'none';
}

export async function rememberChoice(root: string, land: LandingChoice, context: Context): Promise<void> {
  await saveRecent(context.home, repositoryRoot(root), { land });
  await context.onWritten?.({ kind: 'repository-list' });
}

/** What to ask for as these changes are accepted: what was chosen now, or else before. Landed ones need nothing. */
export async function requestFor(
  reviewed: ReviewedTask,
  changes: Snapshot,
  chosen: LandingChoice | undefined,
  context: Context,
): Promise<LandingRequest | undefined> {
  const choice = chosen ?? landingChoice(reviewed.ledger.root, context);
  if (choice === 'none') return undefined;
  const { hasAlreadyLanded } = await import('../../review/landing/check');
  return (await hasAlreadyLanded(reviewed, changes)) ? undefined : choice;
}

/** Keeps what was asked of an accepted task's agent, and what was chosen for its repository. */
export async function noteRequest(
  { root, slug, asked }: { root: string; slug: string; asked?: LandingRequest },
  chosen: LandingChoice | undefined,
  context: Context,
): Promise<void> {
  const landing = asked && landingOf(context.home, repositoryRoot(root), slug);
  if (landing) setMark(context.home, landing, 'asked', { request: asked, at: context.now() });
  if (chosen) await rememberChoice(root, chosen, context);
}
