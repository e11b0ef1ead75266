import type { Stale } from '../../main/desktop/panel-types';
import { app } from '../state/app.svelte';

export function staleText({ reason, since, tasks, edits = 0 }: Stale): string {
  const t = app.text.stale;
  if (reason === 'behind') return t.behind(edits);
  return t[reason](app.age(since), tasks[0]?.label ?? '', tasks.length - 1);
}
