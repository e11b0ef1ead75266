import { refusal } from '../../text/refusal';

export const ACTIONS = ['overview', 'tasks', 'task', 'checkpoint', 'logs', 'log'] as const;
export type Action = (typeof ACTIONS)[number];

export interface ContextQuery {
  action: Action;
  slug?: string;
  section?: string;
  archive?: boolean;
  ref?: string;
  status?: string;
  limit?: number;
  cursor?: string;
  max_bytes?: number;
}

/** The original plugin's reply. Its fields are written in this order. */
export interface Envelope {
  status: 'ready' | 'absent' | 'invalid' | 'inconsistent' | 'error';
  action: string;
  root?: string;
  revision?: string;
  coverage?: 'complete' | 'partial';
  data?: Record<string, unknown>;
  cursor?: string;
  hint?: string;
  diagnostics?: string[];
}

export function failedEnvelope(action: string, root: string | undefined, code: string, message: string): Envelope {
  const isAbsent = code === 'not-found' || code === 'no-ledger' || code === 'wrong-state';
  const status = isAbsent ? 'absent' : code === 'invalid' || code === 'changed' ? 'invalid' : 'error';
  return { status, action, root, diagnostics: [message] };
}

export const writeCursor = (version: string, offset: number): string =>
  Buffer.from(JSON.stringify({ r: version, o: offset })).toString('base64url');

export function readCursor(cursor: string): { version: string; offset: number } {
  const [, version, offset] = /^\{"r":"([\w.]*)","o":(\d+)\}$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (version === undefined) throw refusal('context.bad-cursor');
  return { version, offset: Number(offset) };
}
