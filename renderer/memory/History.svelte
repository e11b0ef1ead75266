<script lang="ts">
  import Diff from '../components/Diff.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { attempt } from '../state/toast.svelte';
  import { type File, offerUndo } from './editing.svelte';

  interface Props {
    root: string;
    id: string;
    file: File;
    ondone: () => void;
  }
  const { root, id, file, ondone }: Props = $props();
  const t = $derived(app.text.memory);

  const list = live(
    'memory.list-revisions',
    () => ({ root, target: file.target, date: file.date }),
    () => file.revision,
  );
  let chosen = $state<string>();
  const name = $derived(chosen ?? list.value?.revisions[0]?.name);
  const diff = live(
    'memory.diff',
    () => (name ? { root, id, name } : undefined),
    () => file.revision,
  );

  async function restore(): Promise<void> {
    const { target, date, revision } = file;
    const reply = await attempt('memory.restore', {
      root,
      target,
      date,
      name: name ?? '',
      expectedRevision: revision,
    });
    if (!reply.ok) return;
    offerUndo(root, file, reply.value, t.restored);
    ondone();
  }
</script>

{#if list.value?.count}
  <div class="toolbar">
    <select aria-label={t.history} value={name} onchange={(event) => (chosen = event.currentTarget.value)}>
      {#each list.value.revisions as revision (revision.name)}
        <option value={revision.name}>
          {new Date(revision.mtime).toLocaleString(app.state.language, { dateStyle: 'medium', timeStyle: 'medium' })}
        </option>
      {/each}
    </select>
    <button class="button primary" disabled={!diff.value?.length} onclick={restore}>{t.restore}</button>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll changes" role="group" aria-label={t.history} tabindex="0">
    {#if diff.value?.length}<Diff lines={diff.value} />{:else}<p class="muted note">
        {diff.problem ?? (diff.value && t.sameText)}
      </p>{/if}
  </div>
{:else if list.value}
  <p class="muted note">{t.noHistory}</p>
{/if}

<style>
  select {
    font-size: 12px;
  }
  .changes {
    margin-top: 6px;
  }
  .note {
    padding: var(--gutter);
  }
</style>
