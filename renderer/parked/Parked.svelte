<script lang="ts" module>
  import { Folds } from '../components/groups.svelte';

  const folds = new Folds();
  const view = $state<{ list: 'agent' | 'human' | 'done'; scope: 'here' | 'all' }>({ list: 'agent', scope: 'here' });
</script>

<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import type { ParkedRow, RepoSummary } from '../../main/desktop/panel-types';
  import Banner from '../components/Banner.svelte';
  import Empty from '../components/Empty.svelte';
  import GroupHeader from '../components/GroupHeader.svelte';
  import List from '../components/List.svelte';
  import Segments from '../components/Segments.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { isClosed, openItem, parkedItem, parkItem } from './item-commands';
  import ItemRow from './ItemRow.svelte';

  interface Props {
    repo: RepoSummary;
  }
  const { repo }: Props = $props();
  const t = $derived(app.text.parked);

  const loaded = live(
    'parked.rows',
    () => (view.scope === 'all' ? {} : { repo: repo.root }),
    () => app.state.parked.revision,
  );
  const listOf = (row: ParkedRow) => (isClosed(row) ? 'done' : row.origin);
  const rowsIn = (list: string) => loaded.latest?.rows.filter((row) => listOf(row) === list) ?? [];
  const counted = (list: 'agent' | 'human') => `${t.lists[list]} ${rowsIn(list).length || ''}`;

  const items = $derived.by(() => {
    const rows = rowsIn(view.list);
    if (view.list === 'done') return rows.map(parkedItem);
    const groups = Object.entries(t.kinds).map(([id, title]) => ({
      id,
      title,
      members: rows.filter(({ kind }) => kind === id).map(parkedItem),
    }));
    return folds.flatten(groups.filter(({ members }) => members.length > 0));
  });
</script>

<div class="toolbar">
  <Segments
    label={app.text.tabs.parked}
    choices={{ agent: counted('agent'), human: counted('human'), done: t.lists.done }}
    value={view.list}
    onchange={(list) => (view.list = list)}
  />
  <Segments
    label={app.text.scope}
    choices={{ here: app.text.thisRepository, all: app.text.everywhere }}
    value={view.scope}
    onchange={(scope) => (view.scope = scope)}
  />
</div>
{#if loaded.latest?.unreadable.length}<Banner
    message={t.unreadable(loaded.latest.unreadable.map((fault) => app.explain(fault)))}
  />{/if}
{#if items.length > 0}
  <List {items} preview={(item) => item.kind === 'parked' && openItem(item.row)}>
    {#snippet row(item)}
      {#if item.kind === 'heading'}<GroupHeader {...item} />{:else}<ItemRow
          row={item.row}
          showsProject={view.scope === 'all'}
        />{/if}
    {/snippet}
  </List>
{:else if loaded.latest}
  <Empty icon={Bookmark} title={t.none} body={t.noneBody}>
    <button class="button" onclick={() => parkItem(repo.root)}>{t.add}</button>
  </Empty>
{/if}
