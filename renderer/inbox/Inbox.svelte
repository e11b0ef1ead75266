<script lang="ts" module>
  import { Folds } from '../components/groups.svelte';

  const folds = new Folds();
</script>

<script lang="ts">
  import CheckCheck from '@lucide/svelte/icons/check-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Empty from '../components/Empty.svelte';
  import Footer from '../components/Footer.svelte';
  import GroupHeader from '../components/GroupHeader.svelte';
  import List from '../components/List.svelte';
  import Row from '../components/Row.svelte';
  import { openItem, type ParkedItem, parkedItem } from '../parked/item-commands';
  import ItemRow from '../parked/ItemRow.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { waiting } from '../state/rows.svelte';
  import { previewTask, type TaskItem, taskKeys } from '../tasks/task-items';
  import TaskRow from '../tasks/TaskRow.svelte';
  import { brokenItems, type LedgerItem, staleItems, waitingItems } from './inbox';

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
  const sources = $derived(
    app.state.repos.flatMap((repo) => {
      const view = waiting.get(repo.root);
      return view ? { repo, view } : [];
    }),
  );
  const review = $derived(waitingItems(sources, (row) => row.state === 'review'));
  const blocked = $derived(waitingItems(sources, (row) => row.needsOwner));

  // The list first appears whole. After that, a repository that is added joins it without a blank in between.
  let hasLoaded = $state(false);
  $effect.pre(() => {
    if (proposals.value && sources.length === app.state.repos.length) hasLoaded = true;
  });

  const items = $derived.by(() => {
    if (!hasLoaded) return undefined;
    const groups = {
      review,
      blocked,
      proposals: (proposals.value ?? []).map(parkedItem),
      stale: sources.flatMap(staleItems),
      broken: sources.flatMap(brokenItems),
    };
    const ids = (Object.keys(groups) as (keyof typeof groups)[]).filter((id) => groups[id].length > 0);
    return folds.flatten<TaskItem | ParkedItem | LedgerItem>(
      ids.map((id) => ({ id, title: t.inbox[id], members: groups[id] })),
    );
  });
</script>

{#if items?.length}
  <List {items} preview={(item) => (item.kind === 'parked' ? openItem(item.row) : previewTask(item))} keys={taskKeys}>
    {#snippet row(item)}
      {#if item.kind === 'heading'}
        <GroupHeader {...item} />
      {:else if item.kind === 'task'}
        <TaskRow {item} repoName={app.repo(item.task.repo)?.name} />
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
{:else if items}
  <Empty icon={CheckCheck} title={t.inbox.clear} body={t.inbox.clearBody} />
{:else}
  <div class="fill"></div>
{/if}
<Footer text={t.news} note={app.ago(app.state.lastLookedAt)} onclick={() => nav.show('news')} />
