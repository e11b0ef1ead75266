<script lang="ts">
  import type { Check } from '../../main/review/types';
  import { revealedLine } from '../../main/text/hidden-characters';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import CheckMark from './CheckMark.svelte';

  const AT_FIRST = 3;

  interface Props {
    checks: Check[];
  }
  const { checks }: Props = $props();
  const t = $derived(app.text.verdict);
  let showsAll = $state(false);

  const hasFailed = (check: Check) => Number(check.outcome === 'failed');
  const ordered = $derived(checks.toSorted((one, other) => hasFailed(other) - hasFailed(one) || other.at - one.at));
  const shown = $derived(showsAll || checks.length <= AT_FIRST + 1 ? ordered : ordered.slice(0, AT_FIRST));
</script>

<Section title={t.checks}>
  {#each shown as check, index (index)}
    <div class="line check">
      <code class="clip" title={check.command}>{revealedLine(check.command)}</code>
      <CheckMark {check}>{t.outcome(check)}</CheckMark>
    </div>
  {:else}
    <p class="muted">{t.noChecks}</p>
  {/each}
  {#if shown.length < checks.length}
    <button class="link" onclick={() => (showsAll = true)}>{t.more(checks.length - shown.length)}</button>
  {/if}
</Section>

<style>
  .check {
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 8px;
    font-size: 12px;
  }
  .link {
    font-size: 11.5px;
  }
</style>
