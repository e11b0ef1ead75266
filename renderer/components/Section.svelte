<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    note?: string;
    /** Follows the heading. */
    action?: Snippet;
    children: Snippet;
  }
  const { title, note, action, children }: Props = $props();
</script>

<div class="stack section">
  <div class="line">
    <h3 class="line">
      <span class="clip">{title}</span>{#if note}<span class="meta note">{note}</span>{/if}
    </h3>
    {@render action?.()}
  </div>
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
