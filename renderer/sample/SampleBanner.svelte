<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { removeSample } from './sample-commands';

  const t = $derived(app.text.sample);
  /** The repositories whose things are on screen. The Inbox shows them all. */
  const shown = $derived.by(() => {
    if (nav.page === 'settings') return [];
    if (nav.detail?.kind === 'task') return [app.repo(nav.detail.repo)];
    // Any other detail names its repository itself, and may be a real one's.
    if (nav.detail) return [];
    return nav.tab === 'inbox' ? app.state.repos : [nav.repo];
  });
</script>

{#if shown.some((repo) => repo?.isSample)}
  <Banner icon={Sparkles} tone="accent" message={t.notice} action={t.remove} onaction={removeSample} />
{/if}
