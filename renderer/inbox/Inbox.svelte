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
  import { staleText } from '../tasks/stale-text';
  import { previewTask, type TaskItem, taskItem, taskKeys } from '../tasks/task-items';
  import TaskRow from '../tasks/TaskRow.svelte';

  interface LedgerItem {
    kind: 'ledger';
    key: string;
    root: string;
    name: string;
    message: string;
    tone: string;
  }

  const t = $derived(app.text);
  const loaded = live(
    'inbox',
    () => ({}),
    () => `${app.revision} ${app.state.parked.revision}`,
  );
  const inbox = $derived(loaded.value);

  const items = $derived.by(() => {
    if (!inbox) return undefined;
    const ledger = (root: string, name: string, reason: string, message: string): LedgerItem => ({
      kind: 'ledger',
      key: `${root}\n\n${reason}`,
      root,
      name,
      message,
      tone: reason ? 'warn' : 'blocked',
    });
    const groups = {
      review: inbox.review.map(taskItem),
      blocked: inbox.blocked.map(taskItem),
      proposals: inbox.proposals.map(parkedItem),
      stale: inbox.stale.map((stale) => ledger(stale.root, stale.name, stale.reason, staleText(stale))),
      broken: inbox.broken.map(({ root, name, message }) => ledger(root, name, '', message)),
    };
    const ids = (Object.keys(groups) as (keyof typeof groups)[]).filter((id) => groups[id].length > 0);
    return folds.flatten<TaskItem | ParkedItem | LedgerItem>(
      ids.map((id) => ({ id, title: t.inbox[id], members: groups[id] })),
    );
  });

  $effect(() => {
    nav.queue = inbox ? [...inbox.review, ...inbox.blocked] : [];
    return () => (nav.queue = []);
  });
</script>

{#if items?.length}
  <List {items} preview={(item) => (item.kind === 'parked' ? openItem(item.row) : previewTask(item))} keys={taskKeys}>
    {#snippet row(item)}
      {#if item.kind === 'heading'}
        <GroupHeader {...item} />
      {:else if item.kind === 'task'}
        <TaskRow {item} />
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
