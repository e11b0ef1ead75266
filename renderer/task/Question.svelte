<script lang="ts">
  import type { Failure, TaskDetail } from '../../main/desktop/panel-types';
  import { failureIn } from '../api';
  import { bringIntoView } from '../components/in-view';
  import Markdown from '../components/Markdown.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { taskKey } from '../state/route';
  import { isUnhurried } from '../state/steady';
  import type { OpenTask } from './open-task.svelte';
  import { respond } from './respond';

  const OPTIONS_WITH_KEYS = 9;

  interface Props {
    question: NonNullable<TaskDetail['question']>;
    open: OpenTask;
  }
  const { question, open }: Props = $props();
  const buttons = $state<HTMLElement[]>([]);
  let failure = $state.raw<Failure>();
  let isBusy = $state(false);

  /** Whatever has been typed goes with the option, so that it is not left behind. */
  async function choose(option: string): Promise<void> {
    if (isBusy) return;
    const draftKey = taskKey(open.address);
    const clearDraft = drafts.sending(draftKey);
    isBusy = true;
    failure = failureIn(await respond(open, 'answer', `${option}\n\n${drafts.get(draftKey)}`.trim()));
    isBusy = false;
    if (!failure) clearDraft();
  }

  useKeys(() =>
    Object.fromEntries(
      question.options.slice(0, OPTIONS_WITH_KEYS).map((option, index) => [
        `mod+${index + 1}`,
        (event: KeyboardEvent) => {
          const button = buttons[index];
          if (button && isUnhurried(event, button)) void choose(option);
        },
      ]),
    ),
  );
</script>

<div {@attach bringIntoView}>
  <Section title={app.text.sections.question}>
    <Markdown text={question.text} />
    {#each question.options as option, index (index)}
      <button bind:this={buttons[index]} class="button choice" aria-busy={isBusy} onclick={() => choose(option)}>
        <span class="grow">{option}</span>
        {#if index < OPTIONS_WITH_KEYS}<kbd aria-hidden="true">{app.modifier}{index + 1}</kbd>{/if}
      </button>
    {/each}
    {#if failure}<p class="failure" role="alert">{app.explain(failure.reason)}</p>{/if}
  </Section>
</div>
