<script lang="ts">
  import { untrack } from 'svelte';
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';
  import Collision from './Collision.svelte';
  import type { Editing, File } from './editing.svelte';

  interface Props {
    editing: Editing;
    file: File;
  }
  const { editing, file }: Props = $props();
  const t = $derived(app.text.memory);
  const tools = import('./code-editor');

  const options = () =>
    untrack(() => ({
      text: editing.edit?.text ?? '',
      label: t.source,
      changed: (text: string) => editing.type(text),
      save: () => void editing.save(file),
    }));
</script>

{#if editing.failure}<Banner tone="blocked" message={editing.failure} />{/if}
{#if editing.collisions[0]}
  <Collision
    collision={editing.collisions[0]}
    others={editing.collisions.length - 1}
    onkeep={(keep) => editing.keep(file, keep)}
  />
{/if}
{#await tools then { mountEditor }}
  <div class="scroll prose" {@attach (host) => untrack(() => mountEditor(host, options()))}></div>
{/await}
<div class="line foot">
  <button class="button" onclick={() => editing.end()}>{app.text.cancel}</button>
  <button class="button primary" disabled={editing.collisions.length > 0} onclick={() => editing.save(file)}>
    {app.text.save}
  </button>
</div>

<style>
  .foot {
    flex: none;
    justify-content: end;
    margin-top: auto;
    padding: 8px 14px;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
