import type { TaskAddress } from '../../main/desktop/panel-types';

export const TABS = ['inbox', 'tasks', 'parked', 'memory'] as const;
export type Tab = (typeof TABS)[number];

/** What the list pane shows: a tab's own list, or a page that covers it. */
export type View =
  | { tab: Tab; page?: undefined }
  | { tab: 'inbox'; page: 'news' | 'agents' | 'welcome' }
  | { tab: 'tasks'; page: 'graph' | 'activity' | 'closed' }
  | { tab: Tab; page: 'settings' | 'found' };

/** What the detail pane shows. */
export type Detail =
  | ({ kind: 'task' } & TaskAddress)
  | { kind: 'parked'; id: string }
  | { kind: 'agent'; id: string }
  | { kind: 'message'; id: string }
  /** `id` is the source's path, and `item` the one to start at. */
  | { kind: 'source'; root: string; id: string; item?: string }
  | { kind: 'memory'; root: string; id: string; line?: number };

/** One entry in the log of the checkout at `root`. */
export interface LogPlace {
  root: string;
  position: number;
}

export interface Route {
  view: View;
  /** The repository last chosen, which may since have left the list. */
  root: string | undefined;
  detail?: Detail;
  /** The entry that Activity opens on. */
  entry?: LogPlace;
}

export type ViewName = Tab | NonNullable<View['page']>;

/** Settings and a scan's results belong to no tab, so they cover the current one. */
export function viewNamed(name: ViewName, currentTab: Tab): View {
  switch (name) {
    case 'news':
    case 'agents':
    case 'welcome':
      return { tab: 'inbox', page: name };
    case 'graph':
    case 'activity':
    case 'closed':
      return { tab: 'tasks', page: name };
    case 'settings':
    case 'found':
      return { tab: currentTab, page: name };
    default:
      return { tab: name };
  }
}

export const taskKey = ({ root, slug }: Pick<TaskAddress, 'root' | 'slug'>): string => `${root}\n${slug}`;

export function keyOf(detail: Detail): string {
  if (detail.kind === 'task') return taskKey(detail);
  if (detail.kind === 'source') return [detail.kind, detail.root, detail.id, detail.item].join('\n');
  return [detail.kind, detail.kind === 'memory' ? detail.root : '', detail.id].join('\n');
}
