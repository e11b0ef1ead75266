<script lang="ts">
  import type { Failure, ParkedRow } from '../../main/desktop/panel-types';
  import { failureIn } from '../api';
  import Row from '../components/Row.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { decide, isClosed, markOf, openItem } from './item-commands';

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
    {#if row.session}<span class="clip">{row.session}</span>{/if}
    {#if row.hasSimilar}<span class="tag">{t.similar}</span>{/if}
    {#if row.isByScan}<span class="tag">{t.byScan}</span>{/if}
  {/snippet}
  {#snippet actions()}
    {#if row.kind === 'proposal' && !isClosed(row)}
      <button class="button decisive" aria-label="{t.decisions.approve}: {row.title}" onclick={approve}>
        {t.decisions.approve}
      </button>
    {/if}
  {/snippet}
</Row>
