<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    note?: string;
    children: Snippet;
  }
  const { title, note, children }: Props = $props();
</script>

<div class="stack section">
  <h3 class="line">
    <span class="clip">{title}</span>{#if note}<span class="meta note">{note}</span>{/if}
  </h3>
  {@render children()}
</div>

<style>
  .section {
    gap: 4px;
  }
  h3 {
    color: var(--muted);
    font-size: 11.5px;
  }
  .note {
    font-weight: 400;
  }
</style>
