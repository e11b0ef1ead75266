import type { LandingRow, RemovableRow } from '../../main/desktop/panel-types';
import { withoutUndelivered } from '../../main/workspace/queries/listed-once';
import { app } from '../state/app.svelte';
import { agents, messages } from '../state/lists.svelte';
import { live } from '../state/live.svelte';
import { taskKey } from '../state/route';

export interface LandingItem {
  kind: 'landing';
  key: string;
  row: LandingRow | RemovableRow;
}

const itemOf = (row: LandingItem['row']): LandingItem => ({ kind: 'landing', key: taskKey(row), row });

/** The Inbox's accepted work. Call it while a component is being set up. */
export function landingItems() {
  const revision = () => app.state.landingRevision;
  const list = live('landing.list', () => ({}), revision);
  const removable = live(
    'landing.removable',
    () => (list.value?.worktrees ? {} : undefined),
    revision,
    // A worktree comes free when a session in it ends, or a task in it is closed.
    () => agents.all.map(({ id, status }) => status !== 'gone' && id),
    () => app.state.repos.map(({ counts }) => JSON.stringify(counts)),
  );
  return {
    get hasLoaded() {
      return list.value !== undefined || list.failure !== undefined;
    },
    get unlanded() {
      return withoutUndelivered(list.value?.unlanded ?? [], messages.all).map(itemOf);
    },
    get landed() {
      return (removable.value ?? []).map(itemOf);
    },
  };
}
