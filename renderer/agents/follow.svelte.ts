import { untrack } from 'svelte';
import { agents } from '../state/lists.svelte';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { nav } from '../state/nav.svelte';

/** Shows the repository that was last prompted, but never while the owner is at work in the panel. */
export function followAgents(): void {
  let followedUpTo = Date.now();
  $effect(() => {
    const [latest] = agents.all.toSorted((a, b) => b.promptedAt - a.promptedAt);
    if (!latest?.repo || latest.promptedAt <= followedUpTo) return;
    followedUpTo = latest.promptedAt;
    untrack(() => {
      const isInUse =
        app.state.isFocused || document.body.matches(':hover') || nav.detail || dialogs.current || nav.page;
      if (app.state.settings.followAgent && !isInUse) nav.show(nav.tab, latest.repo);
    });
  });
}
