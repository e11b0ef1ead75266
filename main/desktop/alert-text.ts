import type { Alert } from '../notifications/alerts';
import { HOUR_MS } from '../text/format';
import type { Destination } from './contract';
import { plainLine } from './plain-text';
import type { Strings } from './strings';

const LINES_SHOWN = 4;

function reasonOf({ reason, since, edits }: Alert, text: Strings, now: number): string {
  if (reason === 'review' || reason === 'blocked') return text[reason];
  return reason === 'behind' ? text.behind(edits ?? 0) : text[reason](Math.floor((now - since) / HOUR_MS));
}

/** However many alerts there are, one notification. */
export function describeAlerts(alerts: Alert[], text: Strings, now: number) {
  const [first, second] = alerts;
  if (first && !second) {
    const { repo, task, name } = first;
    const title = `${plainLine(name, 40)}: ${reasonOf(first, text, now)}`;
    return { title, body: plainLine(task?.label ?? '', 200), destination: { repo, task } satisfies Destination };
  }
  const lines = alerts.slice(0, LINES_SHOWN).map((alert) => {
    const parts = [plainLine(alert.name, 24), plainLine(alert.task?.label ?? '', 48), reasonOf(alert, text, now)];
    return parts.filter(Boolean).join(' · ');
  });
  if (alerts.length > lines.length) lines.push(text.more(alerts.length - lines.length));
  return { title: text.burst(alerts.length), body: lines.join('\n'), destination: {} satisfies Destination };
}
