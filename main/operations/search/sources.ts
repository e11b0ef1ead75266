import { forEachPaced } from '../../fs/pace';
import { repositoryRoot } from '../../git/checkout';
import { reach, readSourceText } from '../../sources/files';
import { findSources } from '../../sources/find';
import { sourceLimits } from '../../sources/limits';
import { hasContent } from '../../sources/tools';
import type { Source, SourceFile } from '../../sources/types';
import type { Message } from '../../text/message';
import type { Query } from '../../text/query';
import { unlessFailed } from '../../text/refusal';
import { shorten } from '../../text/text';
import type { Match } from '../../workspace/queries/search';

const LABEL_CHARACTERS = 300;

/** Parsing costs far more than reading. Only Markdown can be ruled out like this, since JSON may escape any letter. */
function lacksWords(root: string, { path }: SourceFile, query: Query): boolean {
  if (!/\.md$/i.test(path)) return false;
  const text = unlessFailed(() => readSourceText(reach(root, path), sourceLimits.markdownBytes));
  return text !== undefined && !query.matches(`${path}\n${text}`);
}

function matchesIn(root: string, source: Source, query: Query): Match[] {
  const shared = { kind: 'source', root, repo: repositoryRoot(root), id: source.path } as const;
  const items = source.items.flatMap(({ id, title, description, criteria, line }): Match[] => {
    const body = [description, ...criteria.map(({ text }) => text)].join('\n');
    if (!query.matches([id, title, body].join('\n'))) return [];
    const excerpt = query.excerpt(query.matches(`${id} ${title}`) ? source.title : body);
    return [{ ...shared, item: id, line, label: shorten(title, LABEL_CHARACTERS), excerpt }];
  });
  if (!query.matches(source.title)) return items;
  return [{ ...shared, label: shorten(source.title, LABEL_CHARACTERS), excerpt: '' }, ...items];
}

/** Other tools' plans and their items. It stops once past `limit`. What cannot be read is named in `unreadable`. */
export async function searchSources(roots: string[], query: Query, limit: number, unreadable: Message[]) {
  let hits: Match[] = [];
  for (const root of roots) {
    const files = hits.length > limit ? [] : findSources(root);
    if (files.length === 0) continue;
    // The parsers are large, and most repositories have nothing for them.
    const { readSource } = await import('../../sources/read');
    await forEachPaced(files, (file) => {
      if (hits.length > limit || lacksWords(root, file, query)) return;
      const source = readSource(root, file);
      if (!hasContent(source)) return;
      unreadable.push(...source.faults.slice(0, 1).map(({ reason }) => reason));
      hits = hits.concat(matchesIn(root, source, query));
    });
  }
  return hits;
}
