<script lang="ts">
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { HOST_NAMES } from './agents';

  const t = $derived(app.text.agents);
  const connections = live(
    'connections',
    () => ({}),
    () => app.visits,
  );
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
        onclick={() => (nav.dialog = { kind: 'connect', host, isConnected, done: connections.reload })}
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
