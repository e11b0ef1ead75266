<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import type { RepoSummary } from '../../main/desktop/panel-types';
  import Banner from '../components/Banner.svelte';
  import Empty from '../components/Empty.svelte';
  import GroupHeader from '../components/GroupHeader.svelte';
  import List from '../components/List.svelte';
  import Segments from '../components/Segments.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { openItem, parkedItem, parkItem } from './item-commands';
  import ItemRow from './ItemRow.svelte';
  import ScanFailure from './ScanFailure.svelte';
  import { listOf, view } from './view.svelte';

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
  const rowsIn = (list: string) => loaded.latest?.rows.filter((row) => listOf(row) === list) ?? [];
  const counted = (list: 'agent' | 'human') => `${t.lists[list]} ${rowsIn(list).length || ''}`;

  // Until the owner picks a list, the tab does not open on an empty one while their own has items.
  const list = $derived(view.list ?? (rowsIn('agent').length === 0 && rowsIn('human').length > 0 ? 'human' : 'agent'));
  // It is picked for them once there is something to see, so that a new item does not switch lists under the pointer.
  $effect(() => {
    if (rowsIn(list).length > 0) view.list = list;
  });

  const items = $derived.by(() => {
    const rows = rowsIn(list);
    if (list === 'done') return rows.map(parkedItem);
    const groups = Object.entries(t.kinds).map(([id, title]) => ({
      id,
      title,
      members: rows.filter(({ kind }) => kind === id).map(parkedItem),
    }));
    return view.folds.flatten(groups.filter(({ members }) => members.length > 0));
  });
</script>

<div class="toolbar">
  <Segments
    label={app.text.tabs.parked}
    choices={{ agent: counted('agent'), human: counted('human'), done: t.lists.done }}
    value={list}
    onchange={(chosen) => (view.list = chosen)}
  />
  <Segments
    label={app.text.scope}
    choices={{ here: app.text.thisRepository, all: app.text.everywhere }}
    value={view.scope}
    onchange={(scope) => (view.scope = scope)}
  />
</div>
<ScanFailure />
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
  <Empty icon={Bookmark} title={loaded.latest.rows.length > 0 ? t.noneHere[list] : t.none} body={t.noneBody}>
    <button class="button" onclick={() => parkItem(repo.root)}>{t.add}</button>
  </Empty>
{/if}
