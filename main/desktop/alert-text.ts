import type { Alert } from '../notifications/alerts';
import { HOUR_MS } from '../text/format';
import { revealedLine } from '../text/hidden-characters';
import type { Destination } from './contract';
import { plainLine } from './plain-text';
import type { Strings } from './strings';

const LINES_SHOWN = 4;

function reasonOf({ reason, since, behind }: Alert, text: Strings, now: number): string {
  if (reason === 'behind') return text.behind(behind?.edits ?? 0);
  if (reason === 'stalled' || reason === 'waiting') return text[reason](Math.floor((now - since) / HOUR_MS));
  return text[reason];
}

function bodyOf({ agent, task, behind }: Alert): string {
  if (!agent) return plainLine(task?.label ?? behind?.branch ?? '', 200);
  const who = [agent.task?.label, agent.branch, agent.hostName].filter(Boolean).join(' · ');
  return `${plainLine(who, 100)}\n${plainLine(revealedLine(agent.waiting.text), 200)}`.trim();
}

/** However many alerts there are, one notification. */
export function describeAlerts(alerts: Alert[], text: Strings, now: number) {
  const [first, second] = alerts;
  if (first && !second) {
    const { repo, task, agent, name } = first;
    const title = `${plainLine(name, 40)}: ${reasonOf(first, text, now)}`;
    const destination: Destination = agent ? { agent: agent.id } : { repo, task };
    return { title, body: bodyOf(first), destination };
  }
  const lines = alerts.slice(0, LINES_SHOWN).map((alert) => {
    const task = alert.task ?? alert.agent?.task;
    const parts = [
      plainLine(alert.name, 24),
      plainLine(task?.label ?? alert.behind?.branch ?? '', 48),
      reasonOf(alert, text, now),
    ];
    return parts.filter(Boolean).join(' · ');
  });
  if (alerts.length > lines.length) lines.push(text.more(alerts.length - lines.length));
  return { title: text.burst(alerts.length), body: lines.join('\n'), destination: {} satisfies Destination };
}
