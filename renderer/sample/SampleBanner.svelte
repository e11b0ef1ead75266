<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { removeSample } from './sample-commands';

  const t = $derived(app.text.sample);
  /** The repositories whose things are on screen. The Inbox shows them all. */
  const shown = $derived.by(() => {
    const { detail, page } = nav;
    if (detail?.kind === 'task') return [app.repo(detail.repo)];
    if (detail?.kind === 'source' || detail?.kind === 'memory') return [app.repo(detail.root)];
    // Any other detail names its repository itself, and may be a real one's.
    if (detail) return [];
    if (page === 'settings' || page === 'welcome' || page === 'found') return [];
    return nav.tab === 'inbox' ? app.state.repos : [nav.repo];
  });
</script>

{#if shown.some((repo) => repo?.isSample)}
  <Banner icon={Sparkles} tone="accent" message={t.notice} action={t.remove} onaction={removeSample} />
{/if}
