<script lang="ts">
  import { addCommands } from '../palette/commands';
  import { app } from '../state/app.svelte';

  interface Props {
    /** False where the page's main button already asks for a folder to scan. */
    offersScan?: boolean;
  }
  const { offersScan = true }: Props = $props();
  const ways = $derived(addCommands().filter(({ label }) => offersScan || label !== app.text.scanFolder));
</script>

<div class="ways">
  {#each ways as { label, icon: Icon, run } (label)}
    <button class="line" onclick={run}>
      <span class="glyph">
        {#if typeof Icon === 'function'}<Icon size={14} />{/if}
      </span><span class="clip">{label}</span>
    </button>
  {/each}
</div>

<style>
  .ways {
    display: flex;
    flex-direction: column;
  }
  button {
    gap: 8px;
    height: 28px;
    padding: 0 11px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
</style>
