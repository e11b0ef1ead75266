<script lang="ts">
  import Bar from '../components/Bar.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { finding } from './finding.svelte';
  import Found from './Found.svelte';

  const t = $derived(app.text.firstRun);
  const leave = () => nav.show(nav.tab);
</script>

<Bar title={t.results} onback={leave} />
{#if finding.last}<Found findings={finding.last} action={{ label: t.done, run: leave }} />{/if}
