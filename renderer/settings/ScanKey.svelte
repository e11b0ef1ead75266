<script lang="ts">
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { attempt } from '../state/toast.svelte';

  const t = $derived(app.text.settings);
  // Each address has a key of its own.
  const stored = live(
    'scan.has-key',
    () => ({}),
    () => [app.state.settings.scanProvider, app.state.settings.scanUrl, app.visits],
  );

  async function change(operation: 'shell.paste-key' | 'shell.remove-key'): Promise<void> {
    await attempt(operation, {});
    await stored.reload();
  }
</script>

<div class="key">
  <p class={stored.problem ? 'failure' : 'meta'} role="status">
    {#if stored.value}{stored.value.hasKey ? t.keyStored : t.noKey}{:else}{stored.problem}{/if}
  </p>
  <div class="line buttons">
    <button class="button" onclick={() => change('shell.paste-key')}>{t.pasteKey}</button>
    {#if stored.value?.hasKey}<button class="button" onclick={() => change('shell.remove-key')}>
        {t.removeKey}
      </button>{/if}
  </div>
</div>

<style>
  .key {
    display: grid;
    gap: 6px;
  }
  .buttons {
    flex-wrap: wrap;
  }
</style>
