import type { Lines } from '../../text/lines';
import { oneLine } from '../../text/text';
import { pathOfItem } from './checklist';
import { parseDay } from './dates';
import { itemLines } from './escape';
import { parseItems } from './list-items';
import { contentRange, parseSections, type Section } from './sections';
import type { Language } from '../../text/language';
import { deliveryFields, headings, lookupIn } from './words';

export interface Delivery {
  completedOn: string | undefined;
  /** `completed`, or `dropped: <reason>`. */
  outcome: string;
  deliverables: string[];
  /** What the hooks saw, each with its outcome. Only Ledgerbar writes this field, and only if there were any. */
  checks?: string[];
  evidence: string;
  signoff: string;
  leftOver: string;
}

type Field = keyof typeof deliveryFields;

const fieldNamed = lookupIn(deliveryFields);
const NO_FILES = '(not registered)';

const withoutBullet = (line: string) => line.replace(/^\s*[-*]\s+/, '');

/** Only the last record counts: anything like a field above it is somebody's note. */
function lastRecord(lines: readonly string[]): Section | undefined {
  return parseSections(lines).findLast((section) => section.name === 'delivery');
}

export function parseDelivery(lines: readonly string[]): (Delivery & { line: number }) | undefined {
  const record = lastRecord(lines);
  if (!record) return undefined;
  const fields: Partial<Record<Field, string>> = {};
  for (const { text } of parseItems(lines, record)) {
    const label = /^\**([^:：*]+)\**[:：](?:\*\*(?=\s))?/.exec(text);
    const field = fieldNamed(label?.[1] ?? '');
    if (label && field) fields[field] ??= text.slice(label[0].length).trim();
  }
  const deliverables = (fields.deliverables ?? '').split('\n').map((line) => pathOfItem(withoutBullet(line)));
  const checks = fields.checks?.split('\n').map(withoutBullet).filter(Boolean);
  return {
    line: record.start,
    completedOn: parseDay(fields.completedOn),
    outcome: fields.outcome ?? '',
    deliverables: deliverables.filter((path) => path && path !== NO_FILES),
    ...(checks && { checks }),
    evidence: fields.evidence ?? '',
    signoff: fields.signoff ?? '',
    leftOver: fields.leftOver ?? '',
  };
}

/** Anything less counts as dropped, and releases no dependent. */
export function isCompleted(delivery: Delivery | undefined): boolean {
  return delivery?.outcome.toLowerCase() === 'completed' && delivery.evidence !== '' && delivery.signoff !== '';
}

export function appendDelivery(file: Lines, delivery: Delivery, language: Language): void {
  const field = (name: Field, text: string) => itemLines(`- ${deliveryFields[name][language]}: `, text);
  const list = (name: Field, items: string[]) => [
    `- ${deliveryFields[name][language]}:`,
    ...items.map((item) => `  - ${item}`),
  ];
  const files = delivery.deliverables.map((path) => `\`${oneLine(path)}\``);
  const last = file.all.findLastIndex((line) => line.trim() !== '');
  file.splice(last + 1, file.all.length);
  file.set(last, file.all[last]?.trimEnd() ?? '');
  file.appendBlock([
    `## ${headings.delivery[language]}`,
    '',
    ...field('completedOn', delivery.completedOn ?? ''),
    ...field('outcome', delivery.outcome),
    ...list('deliverables', files.length > 0 ? files : [NO_FILES]),
    ...(delivery.checks?.length ? list('checks', delivery.checks.map(oneLine)) : []),
    ...field('evidence', delivery.evidence),
    ...field('signoff', delivery.signoff),
    ...field('leftOver', delivery.leftOver),
  ]);
}

/** Keeps the record of a reopened task as a quotation, because the original plugin reads the first Outcome it finds. */
export function quoteDelivery(file: Lines, day: string, language: Language): void {
  const record = lastRecord(file.all);
  if (!record) return;
  const heading = record.headingLine;
  const end = Math.max(record.start, contentRange(file.all, record).end);
  for (let line = heading; line < end; line++) file.set(line, `> ${file.all[line] ?? ''}`.trimEnd());
  // A heading of its own keeps the quotation out of the section above.
  file.splice(heading, 0, [`## ${headings.reopened[language]} ${day}`, '']);
}
