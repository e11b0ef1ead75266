<script lang="ts">
  import FileInput from '@lucide/svelte/icons/file-input';
  import { parseSourceKey } from '../../main/ledger/format/source-key';
  import { app } from '../state/app.svelte';
  import { attempt } from '../state/toast.svelte';

  interface Props {
    root: string;
    /** A task's `source` key. */
    source: string;
  }
  const { root, source }: Props = $props();
  const t = $derived(app.text.imports);
  const address = $derived(parseSourceKey(source));

  async function open(): Promise<void> {
    const place = await attempt('source.locate', { root, source });
    if (place.ok) await attempt('shell.edit', { root, ...place.value });
  }
</script>

<button class="line meta source" title={t.open} onclick={open}>
  <span class="line lead"><FileInput size={13} />{t.from}</span>
  <code class="clip">{address.path}{address.id ? ` · ${address.id}` : ''}</code>
</button>

<style>
  .source {
    gap: 6px;
    align-self: flex-start;
    max-width: 100%;
    min-height: 24px;
    margin: -10px 0 -4px;
  }
  .lead {
    flex: none;
    gap: 6px;
  }
  .source:hover code {
    text-decoration: underline;
  }
</style>
