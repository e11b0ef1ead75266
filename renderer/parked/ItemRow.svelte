<script lang="ts">
  import type { Failure, ParkedRow } from '../../main/desktop/panel-types';
  import { failureIn } from '../api';
  import Row from '../components/Row.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { decide, markOf, openItem } from './item-commands';
  import { isClosed } from './view.svelte';

  interface Props {
    row: ParkedRow;
    showsProject: boolean;
  }
  const { row, showsProject }: Props = $props();
  const t = $derived(app.text.parked);
  let failure = $state.raw<Failure>();

  async function approve(): Promise<void> {
    failure = failureIn(await decide(row, 'approve'));
  }
</script>

<Row label={row.title} onclick={() => openItem(row)} {failure}>
  {#snippet icon()}<StateIcon mark={markOf(row)} /><span class="unseen">{t.statuses[row.status]}</span>{/snippet}
  {#snippet aside()}<span class="meta">{app.age(row.at)}</span>{/snippet}
  {#snippet below()}
    {#if showsProject}<span class="name clip">{app.repo(row.repo)?.name ?? row.name}</span>{/if}
    {#if row.isQueued}<span class="tag">{t.queued}</span>{/if}
    {#if row.hasSimilar}<span class="tag">{t.similar}</span>{/if}
    {#if row.isByScan}<span class="tag">{t.byScan}</span>{:else if row.isFromScan}<span class="tag">
        {t.fromScan}
      </span>{/if}
    {#if row.excerpt}<span class="clip excerpt">{row.excerpt}</span>{/if}
  {/snippet}
  {#snippet actions()}
    {#if row.kind === 'proposal' && !isClosed(row)}
      <button class="button decisive" aria-label="{t.decisions.approve}: {row.title}" onclick={approve}>
        {t.decisions.approve}
      </button>
    {/if}
  {/snippet}
</Row>

<style>
  /* It takes only the room that the repository's name and the tags leave. */
  .excerpt {
    flex: 1 1 0;
  }
</style>
