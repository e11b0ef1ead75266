<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { VList } from 'virtua/svelte';
  import { app } from '../state/app.svelte';
  import { getDiff } from './context';
  import type { FileView } from './file-view.svelte';
  import LineCounts from './LineCounts.svelte';
  import Path from './Path.svelte';

  const ROW_HEIGHT = 26;

  interface Props {
    /** The most room there is, in pixels. */
    height: number;
    onopen: (view: FileView) => void;
  }
  const { height, onopen }: Props = $props();
  const { files, cursor } = getDiff();
  const t = $derived(app.text.diff);

  const items = $derived(
    files.groups.flatMap(({ whose, tasks, hasHeading, views }) =>
      hasHeading ? [t.groups[whose](tasks), ...views] : views,
    ),
  );
</script>

<nav aria-label={t.fileList} style:height="{Math.min(height, items.length * ROW_HEIGHT)}px">
  <VList class="virtual" data={items} itemSize={ROW_HEIGHT}>
    {#snippet children(item: string | FileView)}
      {#if typeof item === 'string'}
        <p class="meta clip" title={item}>{item}</p>
      {:else}
        <button class="line" aria-current={cursor.view === item} onclick={() => onopen(item)}>
          <Path path={item.path} />
          {#if item.isViewed}<Check size={13} aria-label={t.viewed} />{:else}<LineCounts
              size={item.file.ownSize ?? item.file.size}
            />{/if}
        </button>
      {/if}
    {/snippet}
  </VList>
</nav>

<style>
  nav {
    position: sticky;
    top: calc(var(--stuck) - var(--gutter));
    flex: none;
    width: 230px;
    overflow-anchor: none;
  }
  p,
  button {
    width: 100%;
    height: 26px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  p {
    font-weight: 600;
    line-height: 30px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current='true'] {
    background: var(--selected);
  }
</style>
