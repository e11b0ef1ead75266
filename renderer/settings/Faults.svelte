<script lang="ts">
  import { app } from '../state/app.svelte';

  const t = $derived(app.text.settings);
</script>

{#if app.state.settingsFaults.length > 0}
  <div class="stack faults" role="alert">
    {#each app.state.settingsFaults as { reason }, index (index)}<p class="failure">{app.explain(reason)}</p>{/each}
    <p class="meta">{t.cautious}</p>
  </div>
{/if}

<style>
  .faults {
    gap: 4px;
    overflow-wrap: anywhere;
  }
</style>
