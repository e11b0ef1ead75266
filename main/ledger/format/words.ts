import type { Language } from '../../text/language';

type Wording = Record<Language, string>;

export const taskHeadings = {
  goal: { en: 'Goal', zh: '目标' },
  subtasks: { en: 'Subtasks', zh: '子项' },
  criteria: { en: 'Acceptance criteria', zh: '验收标准' },
  progress: { en: 'Progress', zh: '进度' },
  blocker: { en: 'Blocker', zh: '阻塞' },
  files: { en: 'Related files', zh: '相关文件' },
} satisfies Record<string, Wording>;

export const headings = {
  ...taskHeadings,
  delivery: { en: 'Delivery record', zh: '交付记录' },
  reopened: { en: 'Reopened', zh: '重新打开' },
  currentGoal: { en: 'Current goal', zh: '当前目标' },
  next: { en: 'Next step', zh: '下一步' },
  done: { en: 'Done', zh: '已完成' },
  keyFiles: { en: 'Key files', zh: '关键文件' },
} satisfies Record<string, Wording>;
export type SectionName = keyof typeof headings;

export const deliveryFields = {
  completedOn: { en: 'Completed on', zh: '完成日期' },
  outcome: { en: 'Outcome', zh: '结论' },
  deliverables: { en: 'Deliverables', zh: '交付物' },
  checks: { en: 'Recorded checks', zh: '已记录的检查' },
  evidence: { en: 'Evidence', zh: '验收证据' },
  signoff: { en: 'Sign-off', zh: '签收' },
  leftOver: { en: 'Left over', zh: '遗留' },
} satisfies Record<string, Wording>;

export const linkText: Wording = { en: 'Details', zh: '详情' };

export const placeholders = {
  goal: { en: '(one line: what done looks like)', zh: '（一句话：做到什么样算完成）' },
  progress: { en: '(where it stands, with numbers)', zh: '（当前到哪一步，带数字）' },
  blocker: { en: '(none / what is stuck)', zh: '（无 / 卡在哪里）' },
  currentGoal: { en: '(no checkpoint yet)', zh: '（还没有检查点）' },
} satisfies Record<string, Wording>;

/** Only these are ever deleted: any other line in brackets is somebody's text. */
const knownPlaceholders = new Set([
  ...Object.values(placeholders).flatMap((wording) => Object.values(wording)),
  '（一句话说清做完是什么样）',
  '（无 / 卡在哪）',
  '(nothing written yet — call todo_checkpoint)',
]);

export function isPlaceholder(line: string): boolean {
  return knownPlaceholders.has(line.trim());
}

/** Finds the key whose wording, in either language and any case, is the given text. */
export function lookupIn<K extends string>(table: Record<K, Wording>): (text: string) => K | undefined {
  const entries = Object.entries(table) as [K, Wording][];
  const keys = new Map(entries.flatMap(([key, { en, zh }]) => [[en.toLowerCase(), key] as const, [zh, key] as const]));
  return (text) => keys.get(text.trim().toLowerCase());
}
