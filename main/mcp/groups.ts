export const GROUPS = ['ledger', 'plan', 'parked', 'memory'] as const;
export type Group = (typeof GROUPS)[number];
