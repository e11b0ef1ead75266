<script lang="ts">
  import type { TaskAddress } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';

  interface Props {
    task: TaskAddress;
  }
  const { task }: Props = $props();
  const t = $derived(app.text.landing);
  const known = live(
    'landing.of-task',
    () => ({ root: task.root, slug: task.slug }),
    () => app.state.landingRevision,
  );
  const landing = $derived(known.value?.landing);
</script>

{#if landing?.landedAt !== undefined}
  <p class="landed">{t.landed}</p>
{:else if landing}
  <p class="muted">{t.notLanded}</p>
{/if}

<style>
  .landed {
    color: var(--good);
  }
</style>
