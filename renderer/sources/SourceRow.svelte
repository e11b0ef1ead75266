<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Row from '../components/Row.svelte';
  import { app } from '../state/app.svelte';
  import Progress from './Progress.svelte';
  import { openSource, toolName } from './source-commands';
  import type { SourceListItem } from './source-rows.svelte';

  interface Props {
    item: SourceListItem;
  }
  const { item }: Props = $props();
  const source = $derived(item.source);
  const detail = $derived(source.fault ? app.explain(source.fault) : source.path);
</script>

<Row label={source.title} onclick={() => openSource(item)}>
  {#snippet icon()}
    {#if source.fault}
      <TriangleAlert size={13} color="var(--warn)" aria-hidden="true" />
    {:else}
      <FileText size={14} aria-hidden="true" />
    {/if}
  {/snippet}
  {#snippet aside()}<Progress done={source.done} total={source.total} />{/snippet}
  {#snippet below()}
    <span class="tag unclipped">{toolName(source.tool)}</span>
    <span class="clip grow" title={detail}>{detail}</span>
  {/snippet}
</Row>
