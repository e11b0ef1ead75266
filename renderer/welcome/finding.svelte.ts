import type { Reply } from '../../main/desktop/panel-types';
import type { Output } from '../api';
import { nav } from '../state/nav.svelte';
import { attempt, reportFailure } from '../state/toast.svelte';
import { firstRun } from './first-run.svelte';

export type Findings = NonNullable<Output<'shell.scan'>>;

/** The owner's ways to find repositories, and what the last scan found. */
class Finding {
  last = $state.raw<Findings>();

  /** Opens the first run at its beginning. */
  startOver(): void {
    this.last = undefined;
    firstRun.show('find');
  }

  /** With no folders, a dialog asks for one. */
  async scan(folders?: string[]): Promise<void> {
    const isFirstRun = firstRun.isUnderWay;
    if (isFirstRun) firstRun.show('find');
    else nav.closeDetail();
    const reply = await attempt('shell.scan', { folders });
    if (!reply.ok || !reply.value) return;
    this.last = reply.value;
    // What the owner has opened during a long scan stays open, over the results.
    if (!isFirstRun) nav.show('found');
  }

  /** `adding` resolves to the root of what it added. During the first run the next step follows, and not the repository. */
  async add(adding: () => Promise<Reply<string | undefined>>): Promise<void> {
    const isFirstRun = firstRun.isUnderWay;
    const reply = reportFailure(await adding());
    if (!reply.ok || !reply.value) return;
    if (isFirstRun) firstRun.show('connect');
    else nav.goTo({ repo: reply.value });
  }
}

export const finding = new Finding();
