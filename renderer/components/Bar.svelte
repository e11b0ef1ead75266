<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { Snippet } from 'svelte';
  import { app } from '../state/app.svelte';
  import IconButton from './IconButton.svelte';

  interface Props {
    title?: string;
    onback: () => unknown;
    children?: Snippet;
  }
  const { title, onback, children }: Props = $props();
</script>

<div class="bar line">
  <IconButton icon={ArrowLeft} label={app.text.back} onclick={onback} />
  {#if title}<h2 class="clip grow">{title}</h2>{/if}
  {@render children?.()}
</div>

<style>
  .bar {
    flex: none;
    gap: 4px;
    height: 35px;
    padding: 0 6px;
    border-bottom: 1px solid var(--line);
  }
</style>
