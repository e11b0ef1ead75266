<script lang="ts">
  import type { ConnectionCheck } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';

  interface Props {
    check: ConnectionCheck;
    onconnect: () => void;
  }
  const { check, onconnect }: Props = $props();
  const t = $derived(app.text.agents.check);
  const remedies = $derived(new Set(check.faults.map(({ remedy }) => remedy)));
</script>

<div class="stack result" role="status">
  {#if check.faults.length === 0}<p class="meta">✓ {t.answered(check.working.map((part) => t.parts[part]))}</p>{/if}
  {#each check.faults as { reason }, index (index)}<p class="failure">{app.word(reason)}</p>{/each}
  {#each remedies as remedy (remedy)}
    {#if remedy === 'connect'}
      <div>
        <button class="button" aria-label="{t.remedies.connect} {check.name}" onclick={onconnect}>
          {t.remedies.connect}
        </button>
      </div>
    {:else}
      <p class="meta">{t.remedies[remedy]}</p>
    {/if}
  {/each}
</div>

<style>
  .result {
    gap: 4px;
    padding-bottom: 2px;
    overflow-wrap: anywhere;
  }
</style>
