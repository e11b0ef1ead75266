<script lang="ts">
  import type { ProgressEntry } from '../../main/desktop/panel-types';
  import Section from '../components/Section.svelte';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';

  const AT_FIRST = 5;
  const AT_A_TIME = 100;

  interface Props {
    entries: ProgressEntry[];
  }
  const { entries }: Props = $props();
  const t = $derived(app.text);
  let shown = $state(AT_FIRST);

  const dayText = (day: string) =>
    new Date(day).toLocaleDateString(app.state.language, { month: 'short', day: 'numeric', timeZone: 'UTC' });
</script>

<Section title={t.sections.progress}>
  {#if entries.length > shown}<button class="link meta" onclick={() => (shown += AT_A_TIME)}>
      {t.earlier(entries.length - shown)}
    </button>{/if}
  {#each entries.slice(-shown) as { day, text, feedback, isSubmission }, index (index)}
    <div class="entry">
      <time class="meta" title={day}>{day && dayText(day)}</time>
      <div class={['grow', { feedback }]}>
        {#if feedback}<p class={['who', { flagged: feedback.via === 'agent' }]}>
            {t.feedback[feedback.kind]} · {t.signedVia[feedback.via]}
          </p>{/if}
        {#if isSubmission}<p class="who">{t.submitted}</p>{/if}
        <Verbatim text={feedback ? text : t.records.progress(text)} />
      </div>
    </div>
  {/each}
</Section>

<style>
  .link {
    height: 24px;
    color: var(--accent);
  }
  .entry {
    display: flex;
    align-items: baseline;
    gap: 8px;
  }
  time {
    min-width: 44px;
  }
  .feedback {
    padding: 4px 8px;
    border-radius: var(--radius);
    background: var(--selected);
  }
  .who {
    color: var(--accent);
    font-size: 11.5px;
    font-weight: 500;
  }
  .flagged {
    color: var(--warn);
  }
</style>
