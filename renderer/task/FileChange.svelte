<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import SquareArrowOutUpRight from '@lucide/svelte/icons/square-arrow-out-up-right';
  import { untrack } from 'svelte';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import type { FileChange } from '../../main/review/types';
  import Diff from '../components/Diff.svelte';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { attempt } from '../state/toast.svelte';

  interface Props {
    task: TaskDetail;
    file: FileChange;
    startsOpen: boolean;
  }
  const { task, file, startsOpen }: Props = $props();
  const t = $derived(app.text.work);

  let isOpen = $state(untrack(() => startsOpen));
  const loaded = live(
    'panel.diff',
    () => (isOpen ? { root: task.root, slug: task.slug, paths: [file.path] } : undefined),
    () => task.version,
    () => app.visits,
  );
  const diff = $derived(loaded.value?.[0]);
</script>

<div class="file">
  <div class="line head">
    <button
      class="line grow"
      aria-expanded={isOpen}
      title={file.renamedFrom ? `${file.renamedFrom} → ${file.path}` : file.path}
      onclick={() => (isOpen = !isOpen)}
    >
      <span class={['line muted chevron', { open: isOpen }]}><ChevronRight size={13} /></span>
      <code class="clip grow">{file.path}</code>
      {#if file.status !== 'modified'}<span class="meta">{t.statuses[file.status]}</span>{/if}
      {#if file.size?.added}<span class="meta added">+{file.size.added}</span>{/if}
      {#if file.size?.removed}<span class="meta removed">−{file.size.removed}</span>{/if}
    </button>
    {#if file.status !== 'deleted'}
      <IconButton
        icon={SquareArrowOutUpRight}
        label="{app.text.openInEditor}: {file.path}"
        onclick={() => attempt('shell.edit', { root: task.workRoot, path: file.path, isFromTop: true })}
      />
    {/if}
  </div>
  {#if diff?.kind === 'text'}
    <Diff lines={diff.hunks.flat()} path={file.path} />
  {:else if diff ?? loaded.failure}
    <p class="meta note">{diff ? t.binary : loaded.problem}</p>
  {/if}
</div>

<style>
  .file {
    margin-top: 2px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  .head {
    gap: 2px;
    padding-right: 2px;
    background: var(--sunken);
  }
  button {
    height: 28px;
    padding: 0 4px 0 6px;
  }
  .chevron {
    flex: none;
    transition: rotate 100ms;
  }
  .open {
    rotate: 90deg;
  }
  .added {
    color: var(--good);
  }
  .removed {
    color: var(--blocked);
  }
  .note {
    padding: 6px 10px;
  }
</style>
