import { refusal } from '../text/refusal';

export const KINDS = ['proposal', 'todo', 'discussion', 'deferred'] as const;
export const STATUSES = ['open', 'in_progress', 'done', 'dropped'] as const;
const ORIGINS = ['agent', 'human'] as const;

export type Kind = (typeof KINDS)[number];
export type Status = (typeof STATUSES)[number];
export type Origin = (typeof ORIGINS)[number];

export interface Note {
  by: Origin;
  text: string;
  at: string;
}

/** What an update replaced, and when. */
export interface Wording {
  title?: string;
  body?: string;
  at: string;
}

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
  notes: Note[];

  // The rest are Ledgerbar's own.
  /** The title as it was given, where `title` had to be cut or put on one line. */
  fullTitle?: string;
  earlier?: Wording[];
  /** Who last wrote the body, where that is not the item's `origin`. */
  bodyBy?: Origin;
  /** The id of an item with a similar title that was open when this one was parked. */
  similarTo?: string;
  ownerDecided?: boolean;
  /** Equal to `updatedAt` while the item stands closed by an agent. */
  agentClosedAt?: string;
  /** The host's id for a mirrored task. */
  hostTaskId?: string;
  /** What the item was before the scan changed it. */
  beforeScan?: { kind: Kind; status: Status };
}

export const isOpen = ({ status }: Pick<Item, 'status'>): boolean => status === 'open' || status === 'in_progress';

export function assertOpen(item: Item): void {
  if (!isOpen(item)) throw refusal('parked.closed', { id: item.id });
}

/** A title in the form that the original plugin keeps: one line of at most 200 characters. */
export function cleanTitle(title: string): string {
  const clean = title.replace(/\s+/g, ' ').trim();
  return clean.length > 200 ? `${clean.slice(0, 197).replace(/[\uD800-\uDBFF]$/, '')}...` : clean;
}

/** The whole title. The original plugin leaves `fullTitle` behind when it gives an item another title. */
export const titleOf = ({ title, fullTitle }: Item): string =>
  typeof fullTitle === 'string' && cleanTitle(fullTitle) === title ? fullTitle : title;

/** Far more than any real item has. Copying or printing a value nested thousands deep would overflow the stack. */
const MOST_LEVELS = 50;

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((each) => isDeeperThan(each, levels - 1));
}

function asText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw refusal('parked.not-json');
  }
}

/** Throws, naming the field, for what the original plugin would not load either. */
export function parseItem(text: string): Item {
  const fields = (parseJson(text) ?? {}) as Record<string, unknown>;
  const choices: Record<string, readonly unknown[]> = { kind: KINDS, origin: ORIGINS, status: STATUSES };
  for (const key of ['id', 'title', 'kind', 'origin', 'status', 'project', 'sessionId', 'createdAt', 'updatedAt']) {
    if (typeof fields[key] !== 'string' || choices[key]?.includes(fields[key]) === false) {
      throw refusal('parked.bad-field', { key });
    }
  }
  if (isDeeperThan(fields, MOST_LEVELS)) throw refusal('parked.too-deep');
  const item = fields as unknown as Item;
  // A body or notes of the wrong shape become text, so that the next save does not erase them.
  item.body = asText(fields.body);
  if (!Array.isArray(fields.notes)) {
    const stray = asText(fields.notes);
    item.notes = stray ? [{ by: 'agent', text: stray, at: item.createdAt }] : [];
  }
  return item;
}

type Unchecked = Record<string, unknown> | null;

/** The notes that can be shown. Others stay in the file. */
export const notesOf = ({ notes }: Item): Note[] =>
  (notes as unknown as Unchecked[]).flatMap((note) =>
    typeof note?.text === 'string'
      ? { by: note.by === 'human' ? 'human' : 'agent', text: note.text, at: asText(note.at) }
      : [],
  );

export const earlierOf = ({ earlier }: Item): Wording[] =>
  (Array.isArray(earlier) ? (earlier as unknown as Unchecked[]) : []).map((wording) => ({
    title: asText(wording?.title) || undefined,
    body: asText(wording?.body) || undefined,
    at: asText(wording?.at),
  }));

/** What the scan changed, unless the record of it is damaged. */
export function beforeScanOf({ beforeScan }: Item): Item['beforeScan'] {
  if (!beforeScan || !KINDS.includes(beforeScan.kind) || !STATUSES.includes(beforeScan.status)) return undefined;
  return { kind: beforeScan.kind, status: beforeScan.status };
}

export const sessionOf = ({ sessionName, sessionId }: Item): string =>
  typeof sessionName === 'string' ? sessionName : sessionId.split('-', 1).join('');

/** The owner wrote its text, which is then not Markdown. */
export const isBodyTyped = (item: Item): boolean => (item.bodyBy ?? item.origin) === 'human';
