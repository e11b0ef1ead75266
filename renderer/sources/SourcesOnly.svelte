<script lang="ts">
  import GroupHeader from '../components/GroupHeader.svelte';
  import type { Heading } from '../components/groups.svelte';
  import List from '../components/List.svelte';
  import { app } from '../state/app.svelte';
  import { openSource } from './source-commands';
  import type { SourceListItem } from './source-rows.svelte';
  import SourceRow from './SourceRow.svelte';

  /** The Tasks tab of a repository that has sources and no ledger. */
  interface Props {
    items: (Heading | SourceListItem)[];
    oncreate: () => unknown;
  }
  const { items, oncreate }: Props = $props();
</script>

<List {items} preview={(item) => item.kind === 'source' && openSource(item)}>
  {#snippet row(item)}
    {#if item.kind === 'heading'}<GroupHeader {...item} />{:else}<SourceRow {item} />{/if}
  {/snippet}
</List>
<div class="line offer">
  <span class="muted clip grow">{app.text.noLedger}</span>
  <button class="link" onclick={oncreate}>{app.text.createLedger}</button>
</div>

<style>
  .offer {
    flex: none;
    padding: 0 18px 0 var(--gutter);
    border-top: 1px solid var(--line);
    background: var(--sunken);
    font-size: 12px;
  }
  button {
    flex: none;
    height: 28px;
  }
  @media (height < 320px) {
    button {
      height: 24px;
    }
  }
</style>
