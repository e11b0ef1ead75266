<script lang="ts">
  import FileInput from '@lucide/svelte/icons/file-input';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { attempt } from '../state/toast.svelte';

  interface Props {
    root: string;
    source: NonNullable<TaskDetail['source']>;
  }
  const { root, source }: Props = $props();
  const t = $derived(app.text.imports);

  async function open(): Promise<void> {
    const place = await attempt('source.locate', { root, source: source.key });
    if (place.ok) await attempt('shell.edit', { root, ...place.value });
  }
</script>

<button class="line meta source" title={t.open} onclick={open}>
  <span class="line lead"><FileInput size={13} />{t.from}</span>
  <span class="place">{source.path}{source.id ? ` · ${source.id}` : ''}</span>
</button>

<style>
  .source {
    gap: 6px;
    align-items: flex-start;
    align-self: flex-start;
    max-width: 100%;
    margin: -10px 0 -4px;
    padding: 4px 0;
  }
  .lead {
    flex: none;
    gap: 6px;
  }
  .place {
    min-width: 0;
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .source:hover .place {
    text-decoration: underline;
  }
</style>
