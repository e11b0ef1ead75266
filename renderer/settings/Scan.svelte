<script lang="ts">
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import Group from './Group.svelte';
  import ScanKey from './ScanKey.svelte';
  import Setting from './Setting.svelte';

  const t = $derived(app.text.settings);
  const scans = live(
    'scan.last',
    () => ({}),
    () => app.state.parked.revision,
  );
  const last = $derived(scans.value?.last);
</script>

<Group title={t.scan}>
  <Setting name="scanEnabled" hint={t.scanHint} />
  <Setting name="scanProvider" choices={t.providers} />
  <Setting name="scanModel" hint={app.state.settings.scanProvider === 'openai' ? undefined : t.usualHint} />
  {#if app.state.settings.scanProvider !== 'claude'}
    <Setting name="scanUrl" hint={t.usualHint} />
    <ScanKey />
  {/if}
  <p class={last?.reason ? 'failure' : 'meta'}>
    {#if !last}{t.noScan}
    {:else if last.reason}{t.scanFailed(app.ago(last.at), app.explain(last.reason))}
    {:else}{t.lastScan(app.ago(last.at), last.added, last.settled)}{/if}
  </p>
</Group>
