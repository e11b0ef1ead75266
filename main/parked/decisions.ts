export const DECISIONS = ['approve', 'reject', 'done', 'drop', 'reopen', 'undo-scan'] as const;
export type Decision = (typeof DECISIONS)[number];
