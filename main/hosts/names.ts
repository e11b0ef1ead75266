export const HOSTS = ['claude', 'codex', 'dsh', 'cursor', 'gemini'] as const;
export type Host = (typeof HOSTS)[number];
