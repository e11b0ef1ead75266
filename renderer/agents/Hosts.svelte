<script lang="ts">
  import type { Connection, ConnectionCheck } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { live } from '../state/live.svelte';
  import { attempt } from '../state/toast.svelte';
  import HostCheck from './HostCheck.svelte';

  interface Props {
    /** Leaves out the other hosts. */
    only?: Connection['host'][];
    /** Runs the check after each change, without being asked. */
    checksEachChange?: boolean;
  }
  const { only, checksEachChange = false }: Props = $props();
  const t = $derived(app.text.agents);
  const connections = live(
    'connections',
    () => ({}),
    () => app.visits,
  );

  const shown = $derived(connections.value?.filter(({ host }) => only?.includes(host) ?? true) ?? []);

  /** Undefined until the owner asks. */
  let checks = $state.raw<ConnectionCheck[]>();
  let isChecking = $state(false);

  async function checkAll(): Promise<void> {
    isChecking = true;
    const reply = await attempt('connections.check', {});
    checks = reply.ok ? reply.value.agents : undefined;
    await connections.reload();
    isChecking = false;
  }

  async function change(connection: Connection): Promise<void> {
    const answer = await dialogs.open('connect', { connection });
    await connections.reload();
    if (checks || (checksEachChange && answer === 'done')) await checkAll();
  }
</script>

{#each shown as connection (connection.host)}
  {const { name, isConnected, isOutdated, reason } = $derived(connection)}
  {const action = $derived(isConnected ? t.disconnect : t.connect)}
  {const check = $derived(checks?.find(({ host }) => host === connection.host))}
  <div>
    <div class="line">
      <span class="grow">{name}</span>
      {#if isConnected && !isOutdated && !check?.faults.length}<span class="meta connected">{t.connected}</span>{/if}
      {#if isOutdated && !check?.faults.length}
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
    {#if check}
      <HostCheck {check} onconnect={() => change({ ...connection, isConnected: false, isOutdated: true })} />
    {:else if isOutdated}
      <p class="muted">{t.outdated}</p>
    {:else if reason}
      <p class="failure">{app.explain(reason)}</p>
    {/if}
  </div>
{/each}
<div>
  <button class="button" disabled={isChecking} onclick={checkAll}>{isChecking ? t.check.running : t.check.run}</button>
  {#if checks?.length === 0}<p class="meta" role="status">{t.check.none}</p>{/if}
</div>

<style>
  p {
    overflow-wrap: anywhere;
  }
  /* The Disconnect button says as much, and the name needs the room. */
  @media (width < 300px) {
    .connected {
      display: none;
    }
  }
</style>
