<script lang="ts" module>
  import { Folds, type Heading } from '../components/groups.svelte';

  const folds = new Folds();
</script>

<script lang="ts">
  import CheckCheck from '@lucide/svelte/icons/check-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { waitingAgents } from '../../main/workspace/queries/waiting-agents';
  import { type AgentItem, agentItem, openAgent } from '../agents/agent-items';
  import AgentRow from '../agents/AgentRow.svelte';
  import { agentsSummary } from '../agents/agents';
  import Empty from '../components/Empty.svelte';
  import Footer from '../components/Footer.svelte';
  import GroupHeader from '../components/GroupHeader.svelte';
  import List from '../components/List.svelte';
  import Row from '../components/Row.svelte';
  import { type LandingItem, landingItems } from '../landing/landing-items.svelte';
  import LandingRow from '../landing/LandingRow.svelte';
  import MessageRow from '../messages/MessageRow.svelte';
  import { type MessageItem, openMessage, undeliveredItems } from '../messages/messages';
  import { openItem, type ParkedItem, parkedItem } from '../parked/item-commands';
  import ItemRow from '../parked/ItemRow.svelte';
  import { openWait } from '../sources/source-commands';
  import { type WaitItem, waitRows } from '../sources/source-rows.svelte';
  import WaitRow from '../sources/WaitRow.svelte';
  import { agents, messages } from '../state/lists.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { waiting } from '../state/rows.svelte';
  import { previewTask, type TaskItem, taskKeys } from '../tasks/task-items';
  import TaskRow from '../tasks/TaskRow.svelte';
  import Welcome from '../welcome/Welcome.svelte';
  import { brokenItems, type LedgerItem, type StaleItem, staleItems, waitingItems } from './inbox';
  import Snoozes from './Snoozes.svelte';
  import { openStale, staleKeys } from './stale-commands';
  import StaleRow from './StaleRow.svelte';

  type Item = AgentItem | TaskItem | MessageItem | ParkedItem | LandingItem | StaleItem | LedgerItem | WaitItem;

  const t = $derived(app.text);
  const proposals = live(
    'panel.proposals',
    () => ({}),
    () => app.state.parked.revision,
    // Which repository a proposal belongs to depends on the list.
    () => app.state.repos.map(({ root }) => root),
  );
  $effect(() => {
    for (const { root } of app.state.repos) waiting.keepLoaded(root);
  });
  const loadedRepos = $derived(
    app.state.repos.flatMap((repo) => {
      const view = waiting.get(repo.root);
      return view ? { repo, view } : [];
    }),
  );
  const review = $derived(waitingItems(loadedRepos, (row) => row.state === 'review'));
  const blocked = $derived(waitingItems(loadedRepos, (row) => row.needsOwner));
  const asking = $derived(
    waitingAgents(
      agents.all,
      blocked.map(({ task }) => task),
      messages.all,
    ).map(agentItem),
  );
  const landings = landingItems();
  const elsewhere = waitRows();
  const summary = $derived(agentsSummary());

  // The list first appears whole. After that, a repository that is added joins it without a blank in between.
  let hasLoaded = $state(false);
  $effect.pre(() => {
    const hasOthers = proposals.value && landings.hasLoaded && elsewhere.items;
    if (hasOthers && loadedRepos.length === app.state.repos.length) hasLoaded = true;
  });

  const items = $derived.by(() => {
    if (!hasLoaded) return undefined;
    const groups = {
      waiting: [...asking, ...blocked],
      review,
      undelivered: undeliveredItems(),
      // They alone must not take the place of the welcome.
      proposals: nav.repo ? (proposals.value ?? []).map(parkedItem) : [],
      unlanded: landings.unlanded,
      landed: landings.landed,
      stale: loadedRepos.flatMap(staleItems),
      broken: loadedRepos.flatMap(brokenItems),
      elsewhere: elsewhere.items ?? [],
    };
    const ids = (Object.keys(groups) as (keyof typeof groups)[]).filter((id) => groups[id].length > 0);
    return folds.flatten<Item>(ids.map((id) => ({ id, title: t.inbox[id], members: groups[id] })));
  });

  function preview(item: Item | Heading): unknown {
    if (item.kind === 'agent') return openAgent(item.agent);
    if (item.kind === 'stale') return item.stale.task ? openStale(item.stale) : false;
    if (item.kind === 'source-wait') return openWait(item.wait);
    if (item.kind === 'landing') return nav.openTask(item.row);
    if (item.kind === 'message') return openMessage(item.message);
    return item.kind === 'parked' ? openItem(item.row) : previewTask(item);
  }

  const keys = (item: Item | Heading) => (item.kind === 'stale' ? staleKeys(item.stale) : taskKeys(item));
</script>

{#if items?.length}
  <List {items} {preview} {keys}>
    {#snippet row(item)}
      {#if item.kind === 'heading'}
        <GroupHeader {...item} />
      {:else if item.kind === 'agent'}
        <AgentRow agent={item.agent} />
      {:else if item.kind === 'message'}
        <MessageRow message={item.message} />
      {:else if item.kind === 'task'}
        <TaskRow {item} repoName={app.repo(item.task.repo)?.name} />
      {:else if item.kind === 'stale'}
        <StaleRow stale={item.stale} />
      {:else if item.kind === 'landing'}
        <LandingRow {item} />
      {:else if item.kind === 'source-wait'}
        <WaitRow wait={item.wait} />
      {:else if item.kind === 'parked'}
        <ItemRow row={item.row} showsProject />
      {:else}
        <Row label={item.name} onclick={() => nav.goTo({ repo: item.root })}>
          {#snippet icon()}<TriangleAlert size={13} color="var(--{item.tone})" />{/snippet}
          {#snippet below()}<span class="clip" title={item.message}>{item.message}</span>{/snippet}
        </Row>
      {/if}
    {/snippet}
  </List>
{:else if !nav.repo}
  <Welcome />
{:else if items}
  <Empty icon={CheckCheck} title={t.inbox.clear} body={t.inbox.clearBody} />
{:else}
  <div class="fill"></div>
{/if}
<Snoozes {loadedRepos} />
<div class="footers">
  {#if summary}<Footer text={summary} onclick={() => nav.show('agents')} />{/if}
  {#if nav.repo}
    <Footer
      text={t.news}
      note={summary ? undefined : app.ago(app.state.lastLookedAt)}
      onclick={() => nav.show('news')}
    />
  {/if}
</div>

<style>
  .footers {
    display: flex;
    flex: none;
  }
  .footers > :global(:first-child) {
    flex: 1 1 auto;
  }
  .footers > :global(:nth-child(2)) {
    padding-left: 0;
  }
  @media (width < 360px) {
    .footers > :global(:nth-child(2)) {
      display: none;
    }
  }
</style>
