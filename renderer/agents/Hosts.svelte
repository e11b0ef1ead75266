<script lang="ts">
  import type { Host } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { live } from '../state/live.svelte';
  import { HOST_NAMES } from './agents';

  const t = $derived(app.text.agents);
  const connections = live(
    'connections',
    () => ({}),
    () => app.visits,
  );

  async function change(host: Host, isConnected: boolean): Promise<void> {
    await dialogs.open('connect', { host, isConnected });
    await connections.reload();
  }
</script>

{#each connections.value ?? [] as { host, isConnected, problem } (host)}
  {const action = $derived(isConnected ? t.disconnect : t.connect)}
  <div>
    <div class="line">
      <span class="grow">{HOST_NAMES[host]}</span>
      {#if isConnected}<span class="meta">{t.connected}</span>{/if}
      <button
        class="button"
        aria-label="{action} {HOST_NAMES[host]}"
        disabled={problem !== undefined}
        onclick={() => change(host, isConnected)}
      >
        {action}
      </button>
    </div>
    {#if problem}<p class="failure">{problem}</p>{/if}
  </div>
{/each}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
