// The panel sorts its rows with this too, so it may not use Node.

/** The most urgent first. */
export const PRIORITIES = ['urgent', 'high', 'normal', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** What people type into a file by hand, from other trackers or from the Chinese panel. */
const SPELLINGS: Record<Priority, string[]> = {
  urgent: ['urgent', 'critical', 'highest', '紧急'],
  high: ['high', '高'],
  normal: ['normal', 'medium', '普通', '中'],
  low: ['low', 'lowest', '低'],
};

/** Undefined for a word that names no priority. */
export function priorityNamed(text: string): Priority | undefined {
  const word = text.trim().toLowerCase();
  return PRIORITIES.find((priority) => SPELLINGS[priority].includes(word));
}

export function byPriority(a: { priority: Priority }, b: { priority: Priority }): number {
  return a.priority === b.priority ? 0 : PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority);
}

/** A label for a line of plain text, where only an unusual priority is worth its room. */
export function withPriority({ label, priority }: { label: string; priority: Priority }): string {
  return priority === 'normal' ? label : `(${priority}) ${label}`;
}
