<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import type { RepoSummary } from '../../main/desktop/panel-types';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import List from '../components/List.svelte';
  import Row from '../components/Row.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { taskKey } from '../state/route';
  import Uncommitted from './Uncommitted.svelte';

  interface Props {
    repo: RepoSummary;
  }
  const { repo }: Props = $props();
  const t = $derived(app.text);

  const closed = live(
    'panel.closed',
    () => ({ root: repo.root }),
    () => repo.revision,
  );
  const uncommitted = live(
    'panel.uncommitted',
    () => ({ root: repo.root }),
    () => repo.revision,
  );
  const unsaved = $derived(new Set(uncommitted.value?.map(taskKey)));
  const items = $derived(closed.value?.map((task) => ({ ...task, key: taskKey(task) })));
</script>

<Bar title={t.closedTasks} onback={() => nav.showList('tasks')} />
<Uncommitted signoffs={uncommitted.value ?? []} oncommitted={uncommitted.reload} />
{#if items?.length}
  <List {items} preview={(task) => nav.openTask(task)}>
    {#snippet row(task)}
      <Row label={task.label} onclick={() => nav.openTask(task)}>
        {#snippet icon()}<StateIcon mark={task.completed ? 'completed' : 'dropped'} />{/snippet}
        {#snippet aside()}<span class="meta">{app.age(task.at || undefined)}</span>{/snippet}
        {#snippet below()}
          <span class={['clip', { flagged: task.via === 'agent' }]}>
            {t.marks[task.completed ? 'completed' : 'dropped']} · {t.signedVia[task.via ?? 'unverified']}
          </span>
          {#if task.branch}<span class="tag">{task.branch}</span>{/if}
          {#if unsaved.has(task.key)}<span class="flagged clip">{t.notCommitted}</span>{/if}
        {/snippet}
      </Row>
    {/snippet}
  </List>
{:else if items}
  <Empty icon={Archive} title={t.noClosed} body={t.noClosedBody} />
{/if}
