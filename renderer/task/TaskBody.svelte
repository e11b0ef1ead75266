<script lang="ts">
  import FileIcon from '@lucide/svelte/icons/file';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import Markdown from '../components/Markdown.svelte';
  import { markOf } from '../components/mark';
  import Section from '../components/Section.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { isAbout, messagesThat } from '../messages/messages';
  import SentMessages from '../messages/SentMessages.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { attempt } from '../state/toast.svelte';
  import Checklist from './Checklist.svelte';
  import type { OpenTask } from './open-task.svelte';
  import MissingParts from './MissingParts.svelte';
  import PartSection from './PartSection.svelte';
  import Progress from './Progress.svelte';
  import Question from './Question.svelte';
  import RecordFields from './RecordFields.svelte';

  const SHOWN = 100;

  interface Props {
    task: TaskDetail;
    open: OpenTask;
    /** False where the submission shows them. */
    hasCriteria: boolean;
  }
  const { task, open, hasCriteria }: Props = $props();
  const t = $derived(app.text.sections);
  const body = $derived(task.body);
</script>

{#snippet prose(title: string, text: string)}
  {#if text}<Section {title}><Markdown {text} /></Section>{/if}
{/snippet}

{#snippet related(others: TaskDetail['predecessors'])}
  <div>
    {#each others.slice(0, SHOWN) as other, index (index)}
      <button
        class="line item"
        disabled={other.standing === 'missing'}
        onclick={() => nav.openTask({ ...task, slug: other.slug })}
      >
        <StateIcon mark={markOf(other)} /><span class="clip grow">{other.label}</span><span class="meta">
          {app.text.marks[markOf(other)]}
        </span>
      </button>
    {/each}
  </div>
{/snippet}

<div class="stack body">
  {#if task.question}<Question question={task.question} {open} />{/if}
  <SentMessages messages={messagesThat(isAbout(task))} />
  {#if body.intro}<Markdown text={body.intro} />{/if}
  {#if !task.question}{@render prose(t.blocker, body.blocker)}{/if}
  <PartSection {task} {open} part="goal"><Markdown text={body.goal} /></PartSection>
  {#if hasCriteria}<Checklist {task} {open} list="criteria" />{/if}
  <Checklist {task} {open} list="subtasks" />
  <MissingParts {task} />
  {#if body.progress.length > 0}<Progress entries={body.progress} />{/if}
  <PartSection {task} {open} part="depends_on">{@render related(task.predecessors)}</PartSection>
  {#if task.dependents.length > 0}<Section title={t.dependents}>{@render related(task.dependents)}</Section>{/if}
  {#if body.files.length > 0}
    <Section title={t.files}>
      <div>
        {#each body.files.slice(0, SHOWN) as path (path)}
          <button
            class="line item"
            title={app.text.openInEditor}
            onclick={() => attempt('shell.edit', { root: task.workRoot, path })}
          >
            <span class="line muted"><FileIcon size={13} /></span><code class="clip">{path}</code>
          </button>
        {/each}
      </div>
    </Section>
  {/if}
  {#each body.others.slice(0, SHOWN) as { heading, text }, index (index)}
    {#if task.earlierRecords[index]}
      <Section title={app.text.records.heading(heading)}>
        <RecordFields delivery={task.earlierRecords[index]} />
      </Section>
    {:else}
      {@render prose(heading, text)}
    {/if}
  {/each}
</div>

<style>
  .body {
    gap: 16px;
  }
  .item {
    gap: 8px;
    width: calc(100% + 12px);
    height: 25px;
    margin: 0 -6px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  .item:hover:enabled {
    background: var(--hover);
  }
  .item .line {
    flex: none;
  }
</style>
