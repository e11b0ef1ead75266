import type { Envelope } from '../ledger/context/envelope';

export function exitCodeOf({ status }: Envelope): number {
  return { ready: 0, absent: 0, inconsistent: 1, error: 1, invalid: 2 }[status];
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return value.map(inline).join(', ');
  if (value === undefined || value === null) return '';
  if (typeof value !== 'object') return typeof value === 'string' ? value : JSON.stringify(value);
  const fields = Object.entries(value).map(([name, each]) => [name, inline(each)] as const);
  return fields.flatMap(([name, text]) => (text ? `${name}: ${text}` : [])).join(' · ');
}

function fieldLines(data: object): string[] {
  return Object.entries(data).flatMap(([name, value]: [string, unknown]) => {
    if (name === 'body' || name === 'text') return ['', inline(value) || '(empty)', ''];
    if (name === 'log') return ['log:', ...fieldLines(value as object).map((line) => `  ${line}`)];
    const hasRows = Array.isArray(value) && typeof value[0] === 'object';
    if (hasRows) return [`${name}:`, ...value.map((row) => `- ${inline(row)}`)];
    return inline(value) ? `${name}: ${inline(value)}` : [];
  });
}

export function envelopeLines({ status, action, root, data = {}, cursor, diagnostics = [], hint }: Envelope): string[] {
  return [
    [status, action, root].filter(Boolean).join(' · '),
    ...fieldLines({ ...data, cursor }),
    ...diagnostics.map((text) => `! ${text}`),
    ...fieldLines({ hint }),
  ];
}
