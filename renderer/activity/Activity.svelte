<script lang="ts">
  import { tick, untrack } from 'svelte';
  import type { Activity, RepoSummary } from '../../main/desktop/panel-types';
  import Bar from '../components/Bar.svelte';
  import List from '../components/List.svelte';
  import Markdown from '../components/Markdown.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { attempt } from '../state/toast.svelte';
  import Entry from './Entry.svelte';

  /** How many newer entries are loaded above the one that was searched for. */
  const NEWER_ENTRIES = 50;

  interface Props {
    repo: RepoSummary;
  }
  const { repo }: Props = $props();
  const t = $derived(app.text);

  const worktrees = live(
    'panel.worktrees',
    () => ({ root: repo.root }),
    () => repo.revision,
  );
  const sought = untrack(() => nav.entry);
  let chosen = $state(untrack(() => (sought?.root === repo.root ? undefined : sought?.root)));
  const root = $derived(chosen ?? repo.root);
  const marked = $derived(sought?.root === root ? sought.position : undefined);
  const newest = live(
    'panel.activity',
    () => ({ root, before: marked && marked + NEWER_ENTRIES + 1 }),
    () => repo.revision,
  );
  const checkpoint = $derived(newest.value?.checkpoint);
  let entries = $state.raw<Activity[]>([]);
  let isLoading = false;

  // The older pages stay for as long as the newest one joins up with them.
  $effect(() => {
    const page = newest.value?.entries ?? [];
    const known = untrack(() => entries);
    const last = page.at(-1);
    const joint = known.findIndex(
      (entry) => entry.position === last?.position && entry.at === last.at && entry.root === last.root,
    );
    entries = joint < 0 ? page : [...page, ...known.slice(joint + 1)];
  });

  async function loadOlder(): Promise<void> {
    const last = entries.at(-1);
    if (isLoading || !last || last.position === 1) return;
    isLoading = true;
    const page = await attempt('panel.activity', { root, before: last.position });
    if (page.ok && entries.at(-1) === last) entries = [...entries, ...page.value.entries];
    isLoading = false;
  }

  let list = $state<{ reveal: (key: string, align: 'center') => void }>();
  const hasMarked = $derived(entries.some(({ position }) => position === marked));
  $effect(() => {
    if (hasMarked) void tick().then(() => list?.reveal(String(marked), 'center'));
  });

  const newer = $derived((newest.value?.total ?? 0) - (entries[0]?.position ?? 0));
  const items = $derived([
    ...(newer > 0 || checkpoint?.body ? [{ key: 'top', entry: undefined }] : []),
    ...entries.map((entry) => ({ key: String(entry.position), entry })),
  ]);
</script>

<Bar title={t.activity} onback={() => nav.showList('tasks')}>
  {#if worktrees.value?.length}
    <select aria-label={t.checkout} bind:value={chosen}>
      <option value={undefined}>{repo.branch ?? repo.name}</option>
      {#each worktrees.value as worktree (worktree.root)}<option value={worktree.root}>
          {worktree.branch ?? worktree.root}
        </option>{/each}
    </select>
  {/if}
  <span class="meta total">{newest.value ? t.entries(newest.value.total) : ''}</span>
</Bar>
{#if newest.failure}<p class="failure pad">{newest.problem}</p>{/if}
<List bind:this={list} {items} onnearend={loadOlder}>
  {#snippet row({ entry })}
    {#if entry}
      <Entry {entry} isMarked={entry.position === marked} />
    {:else if newer > 0}
      <div class="pad">
        <button class="link" onclick={() => nav.showList('activity')}>{t.newerEntries(newer)}</button>
      </div>
    {:else if checkpoint}
      <div class="pad">
        <div class="card">
          <Section title={t.events.checkpoint} note={app.ago(checkpoint.at)}>
            <Markdown text={checkpoint.body} />
          </Section>
        </div>
      </div>
    {/if}
  {/snippet}
</List>

<style>
  select {
    max-width: 140px;
    padding: 2px 4px;
    font-size: 12px;
  }
  .total {
    padding: 0 6px;
  }
  .pad {
    padding: 10px var(--gutter) 6px;
  }
</style>
