<script lang="ts">
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';

  const t = $derived(app.text.settings);
  const scans = live(
    'scan.last',
    () => (app.state.settings.scanEnabled ? {} : undefined),
    () => app.state.parked.revision,
  );
  const last = $derived(scans.value?.last);
</script>

{#if last?.reason}
  <Banner
    message={t.scanFailed(app.ago(last.at), app.explain(last.reason))}
    action={t.title}
    onaction={() => nav.goTo({ settings: true })}
  />
{/if}
