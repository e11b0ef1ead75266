<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { PartEdit } from './part-edit';

  interface Props {
    task: TaskDetail;
  }
  const { task }: Props = $props();
  const t = $derived(app.text.editing);
  const edits = $derived(
    (['goal', 'criteria', 'subtasks', 'depends_on'] as const)
      .map((part) => new PartEdit(task, part))
      .filter((edit) => edit.canStart && !task.parts[edit.part]),
  );
</script>

{#if edits.length > 0}
  <div class="line missing">
    {#each edits as edit (edit.part)}
      <button class="line meta" aria-label={t.add(t.parts[edit.part])} onclick={() => edit.update()}>
        <Plus size={12} />{t.parts[edit.part]}
      </button>
    {/each}
  </div>
{/if}

<style>
  .missing {
    flex-wrap: wrap;
    gap: 0 2px;
    margin: -4px -6px;
  }
  button {
    gap: 3px;
    height: 24px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
    color: var(--text);
  }
</style>
