<script lang="ts">
  import { app } from '../state/app.svelte';
  import { liveAgents, planProgress } from './agents';
  import PlanSteps from './PlanSteps.svelte';

  interface Props {
    repo: string;
  }
  const { repo }: Props = $props();
  const t = $derived(app.text.agents);
  const agents = $derived(liveAgents(repo));
  let unfolded = $state<string>();
  const plan = $derived(agents.find(({ id }) => id === unfolded)?.plan);
</script>

{#if agents.length > 0}
  <div class="line agents">
    {#each agents as agent (agent.id)}
      <button
        class="line {agent.status}"
        aria-expanded={agent.id === unfolded}
        onclick={() => (unfolded = agent.id === unfolded ? undefined : agent.id)}
      >
        <span class="dot"></span>{agent.hostName}
        <span class="status">{t.statuses[agent.status]}</span>
        {#if agent.plan.length > 0}<span class="muted">
            {planProgress(agent)}
          </span>{/if}
      </button>
    {/each}
  </div>
  {#if plan}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <ul class="plan" tabindex="0">
      <PlanSteps {plan} />
    </ul>
  {/if}
{/if}

<style>
  .agents {
    flex: none;
    padding: 0 10px 4px;
    overflow-x: auto;
    scrollbar-width: none;
  }
  button {
    --tone: var(--muted);
    flex: none;
    gap: 5px;
    height: 24px;
    padding: 0 8px;
    border: 1px solid var(--line);
    border-radius: 12px;
    font-size: 11.5px;
  }
  button:hover,
  [aria-expanded='true'] {
    background: var(--hover);
  }
  .working {
    --tone: var(--good);
  }
  .waiting {
    --tone: var(--blocked);
  }
  .dot {
    width: 6px;
    height: 6px;
    border-radius: 3px;
    background: var(--tone);
  }
  .status {
    color: var(--tone);
  }
  .plan {
    flex: none;
    max-height: 25vh;
    padding: 0 var(--gutter) 6px 19px;
    overflow-y: auto;
    font-size: 12px;
    line-height: 21px;
  }
  @media (height < 320px) {
    .agents,
    .plan {
      display: none;
    }
  }
</style>
