<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Stale } from '../../main/desktop/panel-types';
  import IconButton from '../components/IconButton.svelte';
  import Row from '../components/Row.svelte';
  import { app } from '../state/app.svelte';
  import { staleReason } from '../tasks/stale-text';
  import { chooseRemedy, openStale, remediesOf } from './stale-commands';

  interface Props {
    stale: Stale;
  }
  const { stale }: Props = $props();
  const repoName = $derived(app.repo(stale.root)?.name ?? '');
  const label = $derived(stale.task?.label ?? [repoName, stale.branch].filter(Boolean).join(' · '));
  const likeliest = $derived(remediesOf(stale)[0]);
  let isRunning = false;

  /** A double click must not nudge twice. */
  async function run(): Promise<void> {
    if (isRunning) return;
    isRunning = true;
    await likeliest.run();
    isRunning = false;
  }
</script>

<Row {label} onclick={() => openStale(stale)}>
  {#snippet icon()}<TriangleAlert size={13} color="var(--warn)" aria-hidden="true" />{/snippet}
  {#snippet below()}
    {#if stale.task}<span class="name clip">{repoName}</span>{/if}
    <span class="clip" title={staleReason(stale)}>{staleReason(stale)}</span>
  {/snippet}
  {#snippet actions()}
    <button
      class="button decisive"
      data-subject="{stale.id} {likeliest.label}"
      aria-label="{likeliest.label}: {label}"
      onclick={run}
    >
      {likeliest.short ?? likeliest.label}
    </button>
    <IconButton icon={Ellipsis} label="{app.text.alarms.resolve}: {label}" onclick={() => chooseRemedy(stale)} />
  {/snippet}
</Row>

<style>
  /* The menu has the same command, and the row needs the room for its words. */
  @media (width < 320px) {
    button {
      display: none;
    }
  }
</style>
