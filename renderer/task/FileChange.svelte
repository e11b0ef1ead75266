<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import SquareArrowOutUpRight from '@lucide/svelte/icons/square-arrow-out-up-right';
  import { untrack } from 'svelte';
  import type { ChangedFile, TaskDetail } from '../../main/desktop/panel-types';
  import Diff from '../components/Diff.svelte';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { attempt } from '../state/toast.svelte';

  interface Props {
    task: TaskDetail;
    file: ChangedFile;
    startsOpen: boolean;
  }
  const { task, file, startsOpen }: Props = $props();
  const t = $derived(app.text.work);

  let isOpen = $state(untrack(() => startsOpen));
  const loaded = live(
    'panel.diff',
    () => (isOpen ? { root: task.root, slug: task.slug, path: file.path } : undefined),
    () => task.version,
    () => app.visits,
  );
  const diff = $derived(loaded.value);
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
      {#if file.lines?.added}<span class="meta added">+{file.lines.added}</span>{/if}
      {#if file.lines?.removed}<span class="meta removed">−{file.lines.removed}</span>{/if}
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
    <Diff lines={diff.lines} path={file.path} />
    {#if diff.isCut || diff.lines.length === 0}<p class="meta note">
        {diff.isCut ? t.cut(diff.lines.length) : t.sameText}
      </p>{/if}
  {:else if diff ?? loaded.failure}
    <p class="meta note">{diff ? t[diff.kind] : loaded.problem}</p>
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
