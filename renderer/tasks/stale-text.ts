import type { Stale } from '../../main/desktop/panel-types';
import { app } from '../state/app.svelte';

/** Why it is stale, without naming its task or checkout. */
export function staleReason({ reason, since, edits = 0 }: Stale): string {
  const t = app.text.alarms;
  return reason === 'behind' ? t.behind(edits) : t.stalled(app.age(since));
}

export function staleText(stale: Stale, others = 0): string {
  const { task, branch } = stale;
  const reason = staleReason(stale);
  const text = task ? app.text.alarms.about(reason, task.label) : [reason, branch].filter(Boolean).join(' · ');
  return others > 0 ? `${text} (+${others})` : text;
}
