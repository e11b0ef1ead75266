<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import EditButton from './EditButton.svelte';
  import type { OpenTask } from './open-task.svelte';
  import { PartEdit } from './part-edit';
  import PartEditor from './PartEditor.svelte';

  interface Props {
    task: TaskDetail;
    open: OpenTask;
    children: Snippet;
  }
  const { task, open, children }: Props = $props();
  const edit = $derived(new PartEdit(task, 'title'));
</script>

{#if edit.isOpen}
  <PartEditor {edit} {open} />
{:else}
  <div class="line title">
    <div class="stack">{@render children()}</div>
    <span class="glyph"><EditButton {edit} /></span>
  </div>
{/if}

<style>
  .title {
    align-items: start;
    gap: 8px;
  }
</style>
