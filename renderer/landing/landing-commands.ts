import type { LandingRequest, LandingRow, RemovableRow } from '../../main/desktop/panel-types';
import { LANDING_REQUESTS } from '../../main/git/landing-requests';
import { isAbout, whatHappensNext } from '../messages/messages';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { attempt, toast } from '../state/toast.svelte';

async function ask({ root, slug }: LandingRow, land: LandingRequest): Promise<void> {
  const reply = await attempt('landing.ask', { root, slug, land });
  if (reply.ok) toast.show(app.text.landing.sent(land, await whatHappensNext(isAbout({ root, slug }))));
}

/** What was asked for last comes first, so that Enter asks for it again. */
export function askToLand(row: LandingRow): Promise<void> {
  const usual = row.asked?.request ?? app.repo(row.repo)?.land;
  const requests = LANDING_REQUESTS.toSorted((a, b) => Number(b === usual) - Number(a === usual));
  const options = requests.map((request) => ({ label: app.text.landing.askTo(request), run: () => ask(row, request) }));
  return dialogs.choose('menu', { title: row.label, options });
}

export async function dismissLanding({ root, slug, label }: LandingRow): Promise<void> {
  const reply = await attempt('landing.dismiss', { root, slug });
  const undo = () => attempt('landing.dismiss', { root, slug, undo: true });
  if (reply.ok) toast.show(app.text.landing.dismissed(label), undo);
}

/** It looks again first, since the worktree may have changed after its row was made. */
export async function removeWorktree({ root, slug }: RemovableRow): Promise<void> {
  const found = await attempt('landing.worktree', { root, slug });
  if (!found.ok || (await dialogs.open('remove-worktree', found.value)) !== 'done') return;
  const reply = await attempt('landing.remove-worktree', { root, slug, ignored: found.value.ignored });
  if (reply.ok) toast.show(app.text.landing.removed);
}
