<script lang="ts">
  import { addDropped } from '../api';
  import { app } from '../state/app.svelte';
  import { finding } from '../welcome/finding.svelte';

  let isOver = $state(false);

  function over(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    isOver = true;
  }

  async function drop(event: DragEvent): Promise<void> {
    isOver = false;
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    await finding.add(() => addDropped(files));
  }
</script>

<svelte:window ondragover={over} ondragleave={(event) => (isOver = event.relatedTarget !== null)} ondrop={drop} />

{#if isOver}<div class="zone">{app.text.dropHere}</div>{/if}

<style>
  .zone {
    position: fixed;
    inset: 6px;
    z-index: 3;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 10px;
    background: var(--selected);
    color: var(--accent);
    font-weight: 600;
    pointer-events: none;
  }
</style>
