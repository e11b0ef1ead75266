import type { SourceFile } from '../../sources/types';
import type { Repository } from '../model/repository';
import type { SourceWait } from '../model/source-list';

export interface SourceWaitRow extends SourceFile, SourceWait {
  root: string;
  name: string;
}

/** What waits for a person in other tools' files, less what is tracked or dismissed. */
export function sourceWaitsOf(repositories: Repository[]): SourceWaitRow[] {
  return repositories.flatMap(({ root, name, record, sourceList }) => {
    const tracked = new Set(sourceList.tracked);
    const dismissed = new Map(record.dismissedWaits?.map(({ ref, mark }) => [ref, mark]));
    return sourceList.sources.flatMap(({ tool, path, waits }) =>
      waits
        .filter(({ ref, mark }) => !tracked.has(ref) && dismissed.get(ref) !== mark)
        .map((wait) => ({ ...wait, root, name, tool, path })),
    );
  });
}
