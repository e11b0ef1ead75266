<script lang="ts">
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';

  const t = $derived(app.text.settings);
</script>

{#if app.state.settingsFaults.length > 0 && nav.page !== 'settings'}
  <Banner message={t.faulty} action={t.showFaults} onaction={() => nav.goTo({ settings: true })} />
{/if}
