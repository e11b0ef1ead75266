<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import List from '../components/List.svelte';
  import Row from '../components/Row.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { taskKey } from '../state/route';

  const MARKS = { finished: 'review', asked: 'blocked', stuck: 'blocked', landed: 'completed' } as const;

  const t = $derived(app.text);
  const news = live(
    'panel.news',
    () => ({ since: app.state.lastLookedAt ?? 0 }),
    () => app.state.repos.map(({ root }) => root),
    () => app.state.repos.map(({ revision }) => revision),
    () => app.state.landingRevision,
  );
  const items = $derived(news.value?.lines.map((line) => ({ line, key: taskKey(line) })));
</script>

<Bar title={t.news} onback={() => nav.showList('inbox')}>
  <span class="meta since">
    {news.value?.hasMore ? t.newestOnly(news.value.lines.length) : app.ago(app.state.lastLookedAt)}
  </span>
</Bar>
{#if items?.length}
  <List {items} preview={({ line }) => nav.openTask(line)}>
    {#snippet row({ line })}
      <Row label={line.label} onclick={() => nav.openTask(line)}>
        {#snippet icon()}<StateIcon mark={MARKS[line.kind]} needsOwner={line.kind === 'asked'} />{/snippet}
        {#snippet aside()}<time class="meta">{app.age(line.at)}</time>{/snippet}
        {#snippet below()}
          <span class="name clip">{line.name}</span>
          <span class="tag unclipped">{t.happenings[line.kind]}</span>
          <span class="clip" title={line.text}>{line.text}</span>
        {/snippet}
      </Row>
    {/snippet}
  </List>
{:else if items}
  <Empty icon={History} title={t.noNews} body={t.noNewsBody} />
{/if}

<style>
  .since {
    padding: 0 6px;
  }
</style>
