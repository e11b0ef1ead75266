<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import List from '../components/List.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import Entry from './Entry.svelte';

  const t = $derived(app.text);
  const news = live(
    'panel.news',
    () => ({ since: app.state.lastLookedAt ?? 0 }),
    () => app.state.repos.map(({ root }) => root),
    () => app.state.repos.map(({ revision }) => revision),
  );
  const items = $derived(
    news.value?.entries.map((entry) => ({ entry, key: [entry.root, entry.position, entry.at].join() })),
  );
</script>

<Bar title={t.news} onback={() => nav.showList('inbox')}>
  <span class="meta since">
    {news.value?.hasMore ? t.newestOnly(news.value.entries.length) : app.ago(app.state.lastLookedAt)}
  </span>
</Bar>
{#if items?.length}
  <List {items}>{#snippet row({ entry })}<Entry {entry} />{/snippet}</List>
{:else if items}
  <Empty icon={History} title={t.noNews} body={t.noNewsBody} />
{/if}

<style>
  .since {
    padding: 0 6px;
  }
</style>
