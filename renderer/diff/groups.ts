import type { FileChange } from '../../main/review/types';

export interface Group {
  key: string;
  whose: 'own' | 'unknown' | 'other' | 'earlier';
  /** The names of the tasks whose files these are. */
  tasks: string;
  files: FileChange[];
}

const ORDER = ['own', 'unknown', 'other', 'earlier'];

export const othersIn = ({ others }: FileChange): string => others.map(({ label }) => label).join(', ');

/** The task's own files first. Within a group they keep the order in which they came. */
export function groupsOf(files: FileChange[]): Group[] {
  const groups = new Map<string, Group>();
  for (const file of files) {
    const whose = file.whose === 'shared' ? 'own' : file.whose;
    const tasks = whose === 'other' ? othersIn(file) : '';
    const key = `${whose} ${tasks}`;
    const group = groups.get(key) ?? { key, whose, tasks, files: [] };
    group.files.push(file);
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => ORDER.indexOf(a.whose) - ORDER.indexOf(b.whose));
}
