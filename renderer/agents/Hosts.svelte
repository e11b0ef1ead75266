<script lang="ts">
  import type { Connection } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { live } from '../state/live.svelte';

  const t = $derived(app.text.agents);
  const connections = live(
    'connections',
    () => ({}),
    () => app.visits,
  );

  async function change(connection: Connection): Promise<void> {
    await dialogs.open('connect', { connection });
    await connections.reload();
  }
</script>

{#each connections.value ?? [] as connection (connection.host)}
  {const { name, isConnected, isOutdated, reason } = $derived(connection)}
  {const action = $derived(isConnected ? t.disconnect : t.connect)}
  <div>
    <div class="line">
      <span class="grow">{name}</span>
      {#if isConnected && !isOutdated}<span class="meta">{t.connected}</span>{/if}
      {#if isOutdated}
        <button
          class="button"
          aria-label="{t.update} {name}"
          onclick={() => change({ ...connection, isConnected: false })}
        >
          {t.update}
        </button>
      {/if}
      <button
        class="button"
        aria-label="{action} {name}"
        disabled={reason !== undefined}
        onclick={() => change(connection)}
      >
        {action}
      </button>
    </div>
    {#if isOutdated}<p class="muted">{t.outdated}</p>{/if}
    {#if reason}<p class="failure">{app.explain(reason)}</p>{/if}
  </div>
{/each}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
