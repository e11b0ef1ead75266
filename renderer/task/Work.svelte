<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import FileChange from './FileChange.svelte';

  /** A few small files start unfolded. */
  const UNFOLDED = { files: 3, lines: 200 };

  interface Props {
    task: TaskDetail;
  }
  const { task }: Props = $props();
  const t = $derived(app.text.work);

  // Source files are not watched, so each visit to the panel looks again.
  const loaded = live(
    'panel.work',
    () => ({ root: task.root, slug: task.slug }),
    () => task.version,
    () => app.visits,
  );
  const work = $derived(loaded.value);
</script>

<Section title={t.title} note={work?.kind === 'changes' && work.files.length > 0 ? t.files(work.files.length) : ''}>
  {#if work?.kind === 'changes'}
    {#if work.source === 'branch'}<p class="meta">{t.fromBranch}</p>{/if}
    {#each work.commits as { hash, subject, author, at } (hash)}
      <div class="line commit" title="{subject} — {author}">
        <span class="line muted"><GitCommit size={14} /></span><span class="clip grow">{subject}</span><code
          class="meta"
        >
          {hash}
        </code><span class="meta">{app.age(at)}</span>
      </div>
    {/each}
    {#each work.files as file, index (file.path)}
      {const size = $derived(file.size ? file.size.added + file.size.removed : Infinity)}
      <FileChange {task} {file} startsOpen={index < UNFOLDED.files && size <= UNFOLDED.lines} />
    {:else}
      <p class="muted">{t.none}</p>
    {/each}
  {:else if work}
    <p class="muted">{t[work.kind]}</p>
  {:else if loaded.failure}
    <p class="failure">{loaded.problem}</p>
  {/if}
</Section>

<style>
  .commit {
    font-size: 12.5px;
  }
  .commit .line {
    flex: none;
  }
</style>
