<script lang="ts">
  import type { Agent } from '../../main/desktop/panel-types';
  import { folderOf, titleOf } from '../../main/workspace/queries/waiting-agents';
  import { revealedLine } from '../../main/text/hidden-characters';
  import Row from '../components/Row.svelte';
  import { app } from '../state/app.svelte';
  import { openAgent } from './agent-items';
  import AgentIcon from './AgentIcon.svelte';
  import { planProgress, stateOf } from './agents';

  /** More than a row can show at any width. */
  const LINE_CHARACTERS = 300;

  interface Props {
    agent: Agent;
    showsPlan?: boolean;
  }
  const { agent, showsPlan = false }: Props = $props();
  const { waiting, plan } = $derived(agent);
  const step = $derived(
    plan.find(({ status }) => status === 'in_progress') ?? plan.find(({ status }) => status === 'pending'),
  );
  const words = $derived(
    waiting ? revealedLine(waiting.text.slice(0, LINE_CHARACTERS)) || stateOf(agent) : agent.lastWords,
  );
</script>

<Row label={titleOf(agent)} onclick={() => openAgent(agent)}>
  {#snippet icon()}<AgentIcon {agent} /><span class="unseen">{stateOf(agent)}</span>{/snippet}
  {#snippet aside()}<span class="meta">{app.age(waiting?.since ?? agent.at)}</span>{/snippet}
  {#snippet below()}
    <span class="lines grow">
      <span class="line">
        {#if agent.task}<span class="name clip">{folderOf(agent)}</span>{/if}
        {#if agent.branch}<span class="tag">{agent.branch}</span>{/if}
        <span class="clip">{agent.hostName || app.text.agents.unnamed}</span>
      </span>
      {#if showsPlan && plan.length > 0}
        <span class="line"><span class="meta">{planProgress(agent)}</span><span class="clip">{step?.title}</span></span>
      {/if}
      {#if waiting?.reason === 'permission'}
        <code class="clip request">{words}</code>
      {:else if words}
        <span class={['clip', { request: waiting }]}>{waiting ? words : app.text.agents.quoted(words)}</span>
      {/if}
    </span>
  {/snippet}
</Row>

<style>
  .lines {
    display: flex;
    flex-direction: column;
    gap: 1px;
  }
  .request {
    color: var(--text);
  }
</style>
