export const KINDS = ['proposal', 'todo', 'discussion', 'deferred'] as const;
export const STATUSES = ['open', 'in_progress', 'done', 'dropped'] as const;
const ORIGINS = ['agent', 'human'] as const;

export type Kind = (typeof KINDS)[number];
export type Status = (typeof STATUSES)[number];
export type Origin = (typeof ORIGINS)[number];

/** The todo-ledger plugin's item. Fields that are not named here are carried along. */
export interface Item {
  id: string;
  title: string;
  body: string;
  kind: Kind;
  origin: Origin;
  status: Status;
  project: string;
  sessionId: string;
  sessionName?: string;
  source?: string;
  createdAt: string;
  updatedAt: string;
  notes: { by: Origin; text: string; at: string }[];
  /** Ours: the host's id for a mirrored task, and what an item was before the scan changed it. */
  hostTaskId?: string;
  beforeScan?: { kind: Kind; status: Status };
}

export const isOpen = ({ status }: Pick<Item, 'status'>): boolean => status === 'open' || status === 'in_progress';

export function cleanTitle(title: string): string {
  const clean = title.replace(/\s+/g, ' ').trim();
  return clean.length > 200 ? `${clean.slice(0, 197).replace(/[\uD800-\uDBFF]$/, '')}...` : clean;
}

/** Throws, naming the field, for what the original plugin would not load either. */
export function parseItem(text: string): Item {
  const fields = JSON.parse(text.trim()) as Record<string, unknown> | null;
  const choices: Record<string, readonly unknown[]> = { kind: KINDS, origin: ORIGINS, status: STATUSES };
  for (const key of ['id', 'title', 'kind', 'origin', 'status', 'project', 'sessionId', 'createdAt', 'updatedAt']) {
    if (typeof fields?.[key] !== 'string' || choices[key]?.includes(fields[key]) === false)
      throw new Error(`its "${key}" is missing or not valid`);
  }
  const item = fields as unknown as Item;
  if (typeof fields?.body !== 'string') item.body = '';
  if (!Array.isArray(fields?.notes)) item.notes = [];
  return item;
}

/** The notes that can be shown. Others stay in the file. */
export const notesOf = ({ notes }: Item): Item['notes'] =>
  notes.filter((note: Partial<Item['notes'][number]> | null) => typeof note?.text === 'string');

export function handOffPrompt(item: Item): string {
  return [
    `Work on the parked item ${item.id} (${item.kind}) of ${item.project}:`,
    item.title,
    item.body,
    ...notesOf(item).map(({ by, text }) => `- ${by}: ${text}`),
    'When it is finished, call update_item with the status "done".',
  ]
    .filter(Boolean)
    .join('\n');
}

export const sessionOf = ({ sessionName, sessionId }: Item): string =>
  typeof sessionName === 'string' ? sessionName : sessionId.split('-', 1).join('');
