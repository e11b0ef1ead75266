import type { StaleNote } from '../../main/desktop/panel-types';
import { app } from '../state/app.svelte';

export function staleText({ reason, since, firstLabel = '', taskCount, edits = 0 }: StaleNote): string {
  const t = app.text.stale;
  if (reason === 'behind') return t.behind(edits);
  return t[reason](app.age(since), firstLabel, taskCount - 1);
}
