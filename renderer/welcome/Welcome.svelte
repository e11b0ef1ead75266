<script lang="ts">
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import Empty from '../components/Empty.svelte';
  import { app } from '../state/app.svelte';
  import { finding } from './finding.svelte';
  import { firstRun } from './first-run.svelte';
  import Steps from './Steps.svelte';
  import Ways from './Ways.svelte';

  const t = $derived(app.text.firstRun);
</script>

{#if firstRun.isDue}
  <Steps />
{:else}
  <Empty icon={FolderPlus} title={t.none} body={t.noneBody}>
    <div class="stack">
      <button class="button primary" onclick={() => finding.startOver()}>{t.open}</button>
      <Ways />
    </div>
  </Empty>
{/if}
