<script lang="ts">
  import Hosts from '../agents/Hosts.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { firstRun } from './first-run.svelte';
  import Sheet from './Sheet.svelte';

  const t = $derived(app.text.firstRun);
  const installed = live(
    'hosts.installed',
    () => ({}),
    () => app.visits,
  );
  let showsAll = $state(false);
  const next = () => firstRun.next();
</script>

<Sheet title={t.connect} body={t.connectBody} action={{ label: t.next, run: next }} onskip={next}>
  {#if showsAll || installed.value?.length}
    <div class="rows"><Hosts only={showsAll ? undefined : installed.value} checksEachChange /></div>
  {:else if installed.value}
    <p class="card">{t.noHost}</p>
  {:else if installed.problem}
    <p class="failure">{installed.problem}</p>
  {/if}
  {#if !showsAll}<div><button class="link" onclick={() => (showsAll = true)}>{t.allHosts}</button></div>{/if}
</Sheet>
