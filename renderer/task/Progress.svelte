<script lang="ts">
  import type { SignedEntry } from '../../main/desktop/panel-types';
  import Section from '../components/Section.svelte';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';

  const AT_FIRST = 5;
  const AT_A_TIME = 100;

  interface Props {
    entries: SignedEntry[];
  }
  const { entries }: Props = $props();
  const t = $derived(app.text);
  let shown = $state(AT_FIRST);

  function when({ at, day }: SignedEntry): string {
    const { language } = app.state;
    const date = { month: 'short', day: 'numeric' } as const;
    if (at !== undefined) return new Date(at).toLocaleString(language, { ...date, hour: 'numeric', minute: '2-digit' });
    return day ? new Date(day).toLocaleDateString(language, { ...date, timeZone: 'UTC' }) : '';
  }

  /** Feedback says in the task file itself that it is the owner's, and how it came. */
  function who({ feedback, isSubmission, by, hostName }: SignedEntry): string {
    const author = hostName ?? t.authors[by ?? 'unknown'];
    if (!feedback) return isSubmission ? `${author} · ${t.submitted}` : author;
    const words = `${t.feedback[feedback.kind]} · ${t.signedVia[feedback.via]}`;
    return feedback.via === 'agent' ? words : `${t.authors.owner} · ${words}`;
  }
</script>

<Section title={t.sections.progress}>
  {#if entries.length > shown}<button class="link meta" onclick={() => (shown += AT_A_TIME)}>
      {t.earlier(entries.length - shown)}
    </button>{/if}
  {#each entries.slice(-shown) as entry, index (index)}
    {const { day, text, feedback, isSubmission } = $derived(entry)}
    <div class={['entry', { feedback }]}>
      <p class="line byline">
        <span class={['meta grow', { who: feedback ?? isSubmission, flagged: feedback?.via === 'agent' }]}>
          {who(entry)}
        </span>
        <time class="meta" title={day}>{when(entry)}</time>
      </p>
      <Verbatim text={feedback ? t.records.message(text) : t.records.progress(text)} />
    </div>
  {/each}
</Section>

<style>
  .link {
    height: 24px;
    color: var(--accent);
  }
  .entry + .entry {
    margin-top: 4px;
  }
  .byline {
    align-items: baseline;
  }
  .feedback {
    margin: 0 -6px;
    padding: 4px 6px;
    border-radius: var(--radius);
    background: var(--selected);
  }
  .who {
    font-weight: 500;
  }
  .who:not(.flagged) {
    color: var(--accent);
  }
</style>
