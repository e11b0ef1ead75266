<script lang="ts">
  import { untrack } from 'svelte';
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';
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
      changed: (text: string) => editing.change({ text }),
      save: () => void editing.save(file),
    }));
</script>

{#if editing.conflict ?? editing.failure}<Banner
    tone={editing.conflict ? 'warn' : 'blocked'}
    message={editing.conflict ? t.conflict : (editing.failure ?? '')}
  />{/if}
{#await tools then { mountEditor }}
  <div class="scroll prose" {@attach (host) => untrack(() => mountEditor(host, options()))}></div>
{/await}
<div class="line foot">
  {#if editing.conflict}
    <button class="button" onclick={() => editing.reload()}>{t.reload}</button>
    <button class="button primary" onclick={() => editing.save(file, editing.conflict)}>{t.overwrite}</button>
  {:else}
    <button class="button" onclick={() => editing.end()}>{app.text.cancel}</button>
    <button class="button primary" onclick={() => editing.save(file)}>{app.text.save}</button>
  {/if}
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
