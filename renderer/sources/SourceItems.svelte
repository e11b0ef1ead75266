<script lang="ts">
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { OpenedSource } from '../../main/desktop/panel-types';
  import ItemRow from './ItemRow.svelte';

  interface Props {
    root: string;
    source: OpenedSource;
    /** The id of the item to start at. */
    first: string | undefined;
  }
  const { root, source, first }: Props = $props();
  type Item = OpenedSource['items'][number];

  let list = $state<VListHandle>();
  let openId = $state(untrack(() => first));

  $effect(() => {
    const index = untrack(() => source.items.findIndex(({ id }) => id === first));
    if (index > 0) list?.scrollToIndex(index, { align: 'start' });
  });
</script>

<div class="fill">
  <VList class="virtual" bind:this={list} data={source.items} getKey={(item: Item) => item.id}>
    {#snippet children(item: Item, index: number)}
      {#if item.group && item.group !== source.items[index - 1]?.group}
        <h3 class="meta clip" title={item.group}>{item.group}</h3>
      {/if}
      <ItemRow
        {root}
        path={source.path}
        {item}
        slug={item.trackedBy}
        isOpen={item.id === openId}
        ontoggle={() => (openId = item.id === openId ? undefined : item.id)}
      />
    {/snippet}
  </VList>
</div>

<style>
  h3 {
    padding: 8px 12px 2px;
  }
</style>
