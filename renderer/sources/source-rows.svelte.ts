import type { SourceSummary, SourceWaitRow } from '../../main/desktop/panel-types';
import { Folds, type Heading } from '../components/groups.svelte';
import { app } from '../state/app.svelte';
import { live } from '../state/live.svelte';
import { keyOf } from '../state/route';

export interface SourceListItem {
  kind: 'source';
  key: string;
  root: string;
  source: SourceSummary;
}

export interface WaitItem {
  kind: 'source-wait';
  key: string;
  wait: SourceWaitRow;
}

const folds = new Folds(['finished-sources']);

/** A repository's sources under their headings, for the Tasks tab. Undefined until they are known. */
export function sourceRows(root: () => string) {
  const listed = live(
    'sources.summaries',
    () => ({ root: root() }),
    () => app.state.sourceRevisions[root()],
  );
  const items = $derived.by((): (Heading | SourceListItem)[] | undefined => {
    if (listed.failure) return [];
    if (!listed.value || !app.state.sourceRevisions[root()]) return undefined;
    const all = listed.value.map((source): SourceListItem => {
      return { kind: 'source', key: keyOf({ kind: 'source', root: root(), id: source.path }), root: root(), source };
    });
    const t = app.text.sources;
    const groups = [
      { id: 'sources', title: t.group, members: all.filter(({ source }) => !source.isFinished) },
      { id: 'finished-sources', title: t.finishedGroup, members: all.filter(({ source }) => source.isFinished) },
    ];
    return folds.flatten(groups.filter(({ members }) => members.length > 0));
  });
  return {
    get items() {
      return items;
    },
  };
}

/** What waits for a person in any repository's sources, for the Inbox. */
export function waitRows() {
  const waiting = live(
    'sources.waiting',
    () => ({}),
    () => Object.entries(app.state.sourceRevisions).flat(),
  );
  const items = $derived(
    waiting.value?.map((wait): WaitItem => {
      const key = keyOf({ kind: 'source', root: wait.root, id: wait.path, item: wait.item });
      return { kind: 'source-wait', key, wait };
    }),
  );
  return {
    get items() {
      return items;
    },
  };
}
