<script lang="ts">
  import type { Waiting } from '../../main/desktop/panel-types';
  import { bringIntoView } from '../components/in-view';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';
  import Permission from './Permission.svelte';

  interface Props {
    agentId: string;
    waiting: Waiting;
    /** How many more of its requests wait behind this one. */
    others: number;
  }
  const { agentId, waiting, others }: Props = $props();
  const t = $derived(app.text.agents);
</script>

<div class="stack" {@attach bringIntoView}>
  {#if waiting.reason === 'permission'}
    <Permission {agentId} {waiting} />
  {:else if waiting.text}
    <div class="card stack">
      <Verbatim text={waiting.text} />
      {#each waiting.options ?? [] as option, index (index)}<p class="prose muted">{index + 1}. {option}</p>{/each}
    </div>
  {/if}
  {#if waiting.isDialog && waiting.requestId === undefined}
    <p class="muted">{waiting.isCut ? t.tooLong : t.answerInTerminal}</p>
  {/if}
  {#if others > 0}<p class="meta">{t.moreRequests(others)}</p>{/if}
</div>
