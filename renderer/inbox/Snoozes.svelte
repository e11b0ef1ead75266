<script lang="ts">
  import AlarmClock from '@lucide/svelte/icons/alarm-clock';
  import Footer from '../components/Footer.svelte';
  import type { Option } from '../components/option';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { attempt } from '../state/toast.svelte';
  import { staleText } from '../tasks/stale-text';
  import type { LoadedRepo } from './inbox';
  import { endSnooze } from './stale-commands';

  interface Props {
    loadedRepos: LoadedRepo[];
  }
  const { loadedRepos }: Props = $props();
  const t = $derived(app.text.alarms);

  function snoozesIn({ repo: { root, name, snoozedUntil }, view }: LoadedRepo): Option[] {
    const rows = view.snoozed.map((stale) => ({
      label: stale.task?.label ?? `${name} · ${staleText(stale)}`,
      note: t.until(stale.until),
      icon: AlarmClock,
      run: () => endSnooze(stale),
    }));
    if (snoozedUntil === undefined) return rows;
    const run = () => attempt('repos.update', { root, snoozedUntil: 0 });
    return [{ label: t.notificationsOf(name), note: t.until(snoozedUntil), icon: AlarmClock, run }, ...rows];
  }

  const options = $derived(loadedRepos.flatMap(snoozesIn));
</script>

{#if options.length > 0}
  <Footer
    text={t.snoozed(options.map(({ label }) => label))}
    note={options.length === 1 ? options[0]?.note : undefined}
    onclick={() => dialogs.choose('menu', { title: t.endSnooze, options })}
  />
{/if}
