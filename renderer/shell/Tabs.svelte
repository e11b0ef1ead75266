<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Plus from '@lucide/svelte/icons/plus';
  import { waitingAgents } from '../../main/workspace/queries/waiting-agents';
  import IconButton from '../components/IconButton.svelte';
  import { openRepoMenu, quickAdd } from '../palette/commands';
  import { agents, messages } from '../state/lists.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { type Tab } from '../state/route';

  const t = $derived(app.text);
  const counts: Partial<Record<Tab, number>> = $derived({
    inbox: app.state.repos.reduce((sum, repo) => sum + repo.counts.review, 0),
    parked: app.state.parked.counts[nav.repo?.root ?? ''],
  });
  const isWaitedFor = $derived(
    waitingAgents(agents.all, [], messages.all).length > 0 || app.state.repos.some(({ needsOwner }) => needsOwner > 0),
  );
</script>

<nav class="line">
  <div class="tabs line grow">
    {#each nav.tabs as tab (tab)}
      <button class="tab line" aria-current={nav.tab === tab ? 'page' : undefined} onclick={() => nav.show(tab)}>
        {t.tabs[tab]}
        {#if counts[tab]}<span class={['count', { urgent: tab === 'inbox' }]}>{counts[tab]}</span>{/if}
        {#if tab === 'inbox' && isWaitedFor}<span class="waited" title={t.inbox.waiting} aria-hidden="true"></span>{/if}
      </button>
    {/each}
  </div>
  {#if nav.repo?.status === 'ready'}<span class="add">
      <IconButton icon={Plus} label={t.newTask} onclick={quickAdd} />
    </span>{/if}
  <IconButton icon={Ellipsis} label={t.repositoryActions} onclick={openRepoMenu} />
</nav>

<style>
  nav {
    flex: none;
    gap: 0;
    height: 35px;
    padding: 0 6px;
    border-bottom: 1px solid var(--line);
  }
  .tabs {
    gap: 2px;
    overflow-x: auto;
    scrollbar-width: none;
  }
  .tab {
    position: relative;
    flex: none;
    gap: 5px;
    height: 26px;
    padding: 0 7px;
    border-radius: var(--radius);
    color: var(--muted);
    font-size: 12.5px;
    font-weight: 500;
  }
  .tab:hover,
  .tab[aria-current] {
    color: var(--text);
  }
  .tab[aria-current] {
    background: var(--hover);
  }
  .count {
    font-size: 11px;
  }
  .urgent {
    min-width: 16px;
    padding: 0 4px;
    border-radius: 8px;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
    text-align: center;
  }
  .waited {
    position: absolute;
    top: 2px;
    right: 1px;
    width: 6px;
    height: 6px;
    border-radius: 3px;
    background: var(--blocked);
  }
  .add {
    flex: none;
  }
  @media (width < 320px) {
    .add {
      display: none;
    }
    .tab {
      padding: 0 5px;
      font-size: 12px;
    }
  }
  @media (width < 280px) {
    .tabs {
      gap: 0;
    }
    .tab {
      gap: 3px;
      padding: 0 4px;
    }
    .count:not(.urgent) {
      display: none;
    }
  }
  @media (height < 320px) {
    nav {
      height: 29px;
    }
  }
</style>
