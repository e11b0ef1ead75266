import { forEachPaced } from '../../fs/pace';
import type { Query } from '../../text/query';
import { MemoryPlaces } from '../../memory/places';
import { searchMemory } from '../../memory/search';
import { notesOf, titleOf } from '../../parked/item';
import { sameProjectAs } from '../../parked/project';
import { ParkedStore } from '../../parked/store';
import { listRecent } from '../../repos/recent';
import { readSettings } from '../../settings/settings';
import type { Match } from '../../workspace/queries/search';
import type { Context } from '../define';
import type { Message } from '../../text/message';

const MEMORY_HITS = 20;

/** Parked items and memory: of one folder, or without it of all. Memory that cannot be read is named in `unreadable`. */
export async function searchParkedAndMemory(
  query: Query,
  root: string | undefined,
  { home, env, caller }: Context,
  unreadable: Message[],
): Promise<Match[]> {
  const store = new ParkedStore(env, caller === 'agent' ? undefined : home);
  await store.read();
  const isInScope = root ? sameProjectAs(root) : () => true;
  const parked: Match[] = [];
  await forEachPaced(store.items, (item) => {
    const texts = [titleOf(item), item.body, ...notesOf(item).map(({ text }) => text)];
    if (!query.matches(texts.join('\n')) || !isInScope(item.project)) return;
    const excerpt = query.matches(item.title)
      ? ''
      : query.excerpt(texts.filter((text) => text !== item.title).join(' '));
    parked.push({
      kind: 'parked',
      root: item.project,
      repo: root ?? item.project,
      id: item.id,
      label: item.title,
      excerpt,
    });
  });

  const settings = readSettings(home);
  const places = new MemoryPlaces(settings, env);
  const roots = !settings.memorySearch ? [] : root ? [root] : listRecent(home).map((record) => record.root);
  const memory = roots.flatMap((repo, index) => {
    const files = places.searched(repo, index === 0 && !root ? 'all' : 'project', true);
    const found = searchMemory(files, (line) => query.matches(line), MEMORY_HITS);
    unreadable.push(...found.unreadable);
    return found.hits.map(({ id, line, text }): Match => ({
      kind: 'memory',
      root: repo,
      repo,
      id,
      label: query.excerpt(text),
      line,
      excerpt: '',
    }));
  });
  return [...parked, ...memory];
}
