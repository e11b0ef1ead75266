<script lang="ts">
  import { call } from '../api';
  import { app } from '../state/app.svelte';

  const scan = $derived(app.state.scan);
</script>

{#if scan}
  <div class="line scanning">
    <span class="clip grow">{app.text.firstRun.scanning(scan.folders, scan.found)}</span>
    <button class="link" onclick={() => call('shell.cancel-scan', {})}>{app.text.cancel}</button>
  </div>
{/if}

<style>
  .scanning {
    flex: none;
    height: 28px;
    padding: 0 var(--gutter);
    background: var(--selected);
    font-size: 12px;
  }
</style>
