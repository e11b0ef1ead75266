<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { app } from '../state/app.svelte';
  import type { PartEdit } from './part-edit';

  interface Props {
    edit: PartEdit;
  }
  const { edit }: Props = $props();
  const label = $derived(app.text.editing.edit(app.text.editing.parts[edit.part]));
</script>

{#if edit.canStart}
  <button aria-label={label} title={label} onclick={() => edit.update()}><Pencil size={11} /></button>
{/if}

<style>
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin: -4px -4px;
    border-radius: var(--radius);
    color: var(--muted);
  }
  button:hover {
    background: var(--hover);
    color: var(--text);
  }
</style>
