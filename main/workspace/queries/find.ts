import type { State } from '../../ledger/states';
import type { Repository } from '../model/repository';
import type { TaskAddress, TaskRow } from '../model/types';

const MAX_MATCHES = 30;
const haystacks = new WeakMap<TaskRow[], string[]>();

export interface Match extends TaskAddress {
  name: string;
  label: string;
  state: State;
}

/** Open tasks whose label or slug holds every word typed. It reads no file, so it keeps up with typing. */
export function findTasks(repositories: Repository[], text: string, preferredRepo: string | undefined): Match[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const matches: (Match & { rank: number })[] = [];
  for (const { name, rows } of repositories) {
    const texts = haystacks.get(rows) ?? rows.map(({ label, slug }) => `${label} ${slug} ${name}`.toLowerCase());
    haystacks.set(rows, texts);
    for (const [index, haystack] of texts.entries()) {
      if (!words.every((word) => haystack.includes(word))) continue;
      const { root, repo, slug, label, state } = rows[index] as TaskRow;
      const rank = (haystack.startsWith(words[0] ?? '') ? 0 : 2) + (repo === preferredRepo ? 0 : 1);
      matches.push({ root, repo, slug, label, state, name, rank });
    }
  }
  return matches.sort((a, b) => a.rank - b.rank).slice(0, MAX_MATCHES);
}
