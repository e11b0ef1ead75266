<script lang="ts">
  import type { Agent } from '../../main/desktop/panel-types';
  import AgentRow from '../agents/AgentRow.svelte';
  import { agentsByStatus } from '../agents/agents';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { announce } from '../state/toast.svelte';
  import { firstRun } from './first-run.svelte';
  import Offers from './Offers.svelte';
  import Sheet from './Sheet.svelte';

  const t = $derived(app.text.firstRun);
  const connections = live(
    'connections',
    () => ({}),
    () => app.visits,
  );
  /** The sample's agents have a host of their own, and are not what the owner is waiting for. */
  const isReal = ({ host }: Agent) => host === undefined || connections.value?.some((each) => each.host === host);
  const sessions = $derived(agentsByStatus().flatMap(({ members }) => members.filter(isReal)));
  const isNoneConnected = $derived(connections.value?.every(({ isConnected }) => !isConnected));
  const suggestions = live(
    'shell.suggest-folders',
    () => ({}),
    () => sessions.map(({ root }) => root).sort(),
  );
  const lead = $derived(
    sessions.length > 0 ? { title: t.appeared, body: t.appearedBody } : { title: t.appear, body: t.appearBody },
  );
</script>

<Sheet {...lead} action={{ label: t.done, run: () => firstRun.next() }}>
  {#if sessions.length > 0}
    <div class="card sessions">
      {#each sessions as agent (agent.id)}<AgentRow {agent} />{/each}
    </div>
  {:else if isNoneConnected}
    <p class="card">
      {t.notConnected}
      <button class="link" onclick={() => firstRun.show('connect')}>{t.connectFirst}</button>
    </p>
  {:else}
    <p class="card line muted waiting"><span class="dot"></span>{t.waiting}</p>
  {/if}
  <div class="stack">
    <div class="line">
      <h3 class="grow">{t.tryAsking}</h3>
      <button class="button" onclick={() => announce('shell.copy', { text: t.prompt }, app.text.copied)}>
        {app.text.copy}
      </button>
    </div>
    <p class="card prose">{t.prompt}</p>
  </div>
  <Offers title={t.unlisted} roots={suggestions.value?.worked ?? []} />
</Sheet>

<style>
  .sessions {
    padding: 4px 0;
    animation: arrive 240ms ease-out;
  }
  .waiting {
    gap: 10px;
    height: 56px;
    padding-left: 14px;
    border-style: dashed;
    border-color: var(--edge);
  }
  .dot {
    width: 8px;
    height: 8px;
    border-radius: 4px;
    background: var(--accent);
    box-shadow: 0 0 0 4px var(--selected);
  }
</style>
