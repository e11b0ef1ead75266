<script lang="ts" module>
  import { Folds, type Heading } from '../components/groups.svelte';

  const folds = new Folds();
</script>

<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { tick } from 'svelte';
  import type { RepoSummary } from '../../main/desktop/panel-types';
  import { byPriority } from '../../main/ledger/priority';
  import { chooseHost } from '../agents/agents';
  import Agents from '../agents/Agents.svelte';
  import Empty from '../components/Empty.svelte';
  import Footer from '../components/Footer.svelte';
  import GroupHeader from '../components/GroupHeader.svelte';
  import List from '../components/List.svelte';
  import { STATES } from '../components/mark';
  import StateIcon from '../components/StateIcon.svelte';
  import { quickAdd } from '../palette/commands';
  import { openSource } from '../sources/source-commands';
  import type { SourceListItem } from '../sources/source-rows.svelte';
  import SourceRow from '../sources/SourceRow.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { ledgers } from '../state/rows.svelte';
  import { previewTask, taskItem, taskKeys } from './task-items';
  import TaskRow from './TaskRow.svelte';
  import Warnings from './Warnings.svelte';

  interface Props {
    repo: RepoSummary;
    /** Other tools' plans and trackers, which follow the ledger's tasks. */
    sources: (Heading | SourceListItem)[] | undefined;
  }
  const { repo, sources }: Props = $props();
  const t = $derived(app.text);

  $effect(() => ledgers.keepLoaded(repo.root));
  const view = $derived(ledgers.get(repo.root));
  const tasks = $derived(view?.tasks ?? []);
  const byState = $derived(Map.groupBy(tasks.toSorted(byPriority).map(taskItem), ({ task }) => task.state));
  const taskItems = $derived(
    folds.flatten(
      STATES.map((id) => ({ id, title: t.marks[id], count: repo.counts[id], members: byState.get(id) ?? [] })),
    ),
  );
  const items = $derived([...(tasks.length > 0 ? taskItems : []), ...(sources ?? [])]);
  const preview = (item: (typeof items)[number]) => (item.kind === 'source' ? openSource(item) : previewTask(item));
  let list = $state<{ reveal: (key: string) => void }>();

  async function jumpTo(state: string): Promise<void> {
    folds.delete(state);
    await tick();
    list?.reveal(state);
  }
</script>

<div class="counts line">
  {#each STATES as state (state)}
    <button class="line" aria-label="{repo.counts[state]} {t.marks[state]}" onclick={() => jumpTo(state)}>
      <StateIcon mark={state} size={12} />
      <b>{repo.counts[state]}</b>
      <span class="word clip muted">{t.marks[state]}</span>
    </button>
  {/each}
</div>
<Agents repo={repo.root} />
{#if view}
  <Warnings {repo} {view} />
  {#if items.length > 0}
    <List bind:this={list} {items} {preview} keys={taskKeys}>
      {#snippet row(item)}
        {#if item.kind === 'heading'}<GroupHeader {...item} />
        {:else if item.kind === 'source'}<SourceRow {item} />
        {:else}<TaskRow {item} />{/if}
      {/snippet}
    </List>
  {:else if !sources}
    <div class="fill"></div>
  {:else}
    <Empty icon={ListChecks} title={t.noTasks} body={t.noTasksBody}>
      <button class="button primary" onclick={quickAdd}>{t.newTask}</button>
      <button class="button" onclick={chooseHost}>{t.agents.connectOne}</button>
    </Empty>
  {/if}
  <Footer
    lead={view.next && t.next}
    text={view.next?.text ?? t.activity}
    note={app.ago(view.lastWriteAt)}
    onclick={() => nav.show('activity')}
  />
{/if}

<style>
  .counts {
    flex: none;
    justify-content: space-between;
    gap: 0;
    max-width: 420px;
    height: 32px;
    padding: 0 7px;
    font-size: 12px;
  }
  button {
    gap: 5px;
    height: 24px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  b {
    flex: none;
    font-weight: 600;
  }
  @media (width < 340px) {
    .word {
      display: none;
    }
  }
  @media (height < 320px) {
    .counts {
      height: 26px;
    }
  }
</style>
