import type { State } from '../ledger/states';
import type { Repository } from './repository';
import type { TaskAddress } from './types';

const MAX_MATCHES = 30;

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
    for (const { root, repo, slug, label, state } of rows) {
      const haystack = `${label} ${slug} ${name}`.toLowerCase();
      if (!words.every((word) => haystack.includes(word))) continue;
      const rank = (haystack.startsWith(words[0] ?? '') ? 0 : 2) + (repo === preferredRepo ? 0 : 1);
      matches.push({ root, repo, slug, label, state, name, rank });
    }
  }
  return matches.sort((a, b) => a.rank - b.rank).slice(0, MAX_MATCHES);
}
