<script lang="ts">
  import MousePointerClick from '@lucide/svelte/icons/mouse-pointer-click';
  import { MediaQuery } from 'svelte/reactivity';
  import Activity from '../activity/Activity.svelte';
  import News from '../activity/News.svelte';
  import AgentList from '../agents/AgentList.svelte';
  import AgentView from '../agents/AgentView.svelte';
  import Empty from '../components/Empty.svelte';
  import Pane from '../components/Pane.svelte';
  import { growth } from '../diff/growth.svelte';
  import Graph from '../graph/Graph.svelte';
  import Inbox from '../inbox/Inbox.svelte';
  import Memory from '../memory/Memory.svelte';
  import MemoryFile from '../memory/MemoryFile.svelte';
  import MessageView from '../messages/MessageView.svelte';
  import ItemView from '../parked/ItemView.svelte';
  import Parked from '../parked/Parked.svelte';
  import Settings from '../settings/Settings.svelte';
  import SourceView from '../sources/SourceView.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import type { ViewName } from '../state/route';
  import TaskView from '../task/TaskView.svelte';
  import Closed from '../tasks/Closed.svelte';
  import Tasks from '../tasks/Tasks.svelte';
  import FoundPage from '../welcome/FoundPage.svelte';
  import Steps from '../welcome/Steps.svelte';
  import Tabs from './Tabs.svelte';
  import Toast from './Toast.svelte';

  const WHOLE_WIDTH: ViewName[] = ['graph', 'settings', 'welcome', 'found'];

  const wide = new MediaQuery('min-width: 720px');
  const repo = $derived(nav.repo);
  /** The inbox and the settings are the same whichever repository is chosen, so choosing another does not reset them. */
  const listedRoot = $derived(nav.tab === 'inbox' || nav.page === 'settings' ? undefined : repo?.root);
  const isSplit = $derived(
    wide.current &&
      !growth.isGrown &&
      repo !== undefined &&
      (nav.detail !== undefined || !WHOLE_WIDTH.includes(nav.viewName)),
  );
</script>

<div class={['panes', { split: isSplit }]}>
  <!-- Covered, not removed, so that it keeps its place and its keys. -->
  <div class={['list fill', { covered: nav.detail && !isSplit }]}>
    {#if repo && !nav.page}<Tabs />{/if}
    {#key nav.viewName}
      {#key listedRoot}
        <Pane onback={nav.page && (() => nav.show(nav.tab))}>
          {#if nav.viewName === 'settings'}<Settings />
          {:else if nav.viewName === 'agents'}<AgentList />
          {:else if nav.viewName === 'welcome'}<Steps />
          {:else if nav.viewName === 'found'}<FoundPage />
          {:else if nav.viewName === 'inbox' || !repo}<Inbox />
          {:else if nav.viewName === 'news'}<News />
          {:else if nav.viewName === 'graph'}<Graph {repo} />
          {:else if nav.viewName === 'activity'}{#key nav.entry}<Activity {repo} />{/key}
          {:else if nav.viewName === 'closed'}<Closed {repo} />
          {:else if nav.viewName === 'parked'}<Parked {repo} />
          {:else if nav.viewName === 'memory' && nav.tabs.includes('memory')}<Memory {repo} />
          {:else}<Tasks {repo} />{/if}
        </Pane>
      {/key}
    {/key}
    {#if !nav.detail}<Toast />{/if}
  </div>
  {#if nav.detail}
    <div class="detail fill" tabindex="-1">
      {#key nav.detailKey}
        <Pane onback={() => nav.closeDetail()}>
          {#if nav.detail.kind === 'task'}<TaskView address={nav.detail} />
          {:else if nav.detail.kind === 'parked'}<ItemView id={nav.detail.id} />
          {:else if nav.detail.kind === 'agent'}<AgentView id={nav.detail.id} />
          {:else if nav.detail.kind === 'message'}<MessageView id={nav.detail.id} />
          {:else if nav.detail.kind === 'source'}
            <SourceView root={nav.detail.root} path={nav.detail.id} item={nav.detail.item} />
          {:else}<MemoryFile {...nav.detail} />{/if}
        </Pane>
      {/key}
      <Toast />
    </div>
  {:else if isSplit}
    <div class="detail fill">
      <Empty icon={MousePointerClick} title={app.text.nothingOpen} body={app.text.nothingOpenBody} />
    </div>
  {/if}
</div>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
  }
  .panes > * {
    grid-area: 1 / 1;
  }
  /* A pane's footer or buttons stay at its bottom, below the toast, so that a toast never moves them. */
  .panes > * > :global(:is(.scroll, .fill) ~ :not([role='status'])) {
    order: 1;
  }
  .covered {
    visibility: hidden;
    opacity: 0;
  }
  .covered :global(*) {
    visibility: hidden !important;
  }
  .detail {
    position: relative;
    background: var(--surface);
    container-type: inline-size;
  }
  .split {
    grid-template-columns: 360px minmax(0, 1fr);
    border-top: 1px solid var(--line);
  }
  .split .detail {
    grid-area: 1 / 2;
    border-left: 1px solid var(--line);
  }
</style>
