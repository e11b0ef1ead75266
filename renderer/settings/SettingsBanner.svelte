<script lang="ts">
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { attempt } from '../state/toast.svelte';

  const t = $derived(app.text.settings);

  /** The most pressing of the problems that the settings explain. */
  const problem = $derived.by(() => {
    const { settings, settingsFaults, shortcutProblem, windowing, hasNotificationFailed } = app.state;
    if (settingsFaults.length > 0) return t.faulty;
    // On native Wayland it is the desktop that refuses, so choosing another would not help.
    if (shortcutProblem === 'taken' && windowing !== 'wayland') return t.shortcutTaken;
    return hasNotificationFailed && (settings.notifyReviews || settings.notifyStale) ? t.notShown : undefined;
  });
</script>

{#if app.state.mustBeMoved}
  <Banner message={t.mustBeMoved} action={t.move} onaction={() => attempt('shell.move-app', {})} />
{:else if problem && nav.page !== 'settings'}
  <Banner message={problem} action={t.showFaults} onaction={() => nav.goTo({ settings: true })} />
{/if}
