<script lang="ts">
  import FileX from '@lucide/svelte/icons/file-x';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import Banner from '../components/Banner.svelte';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { attempt } from '../state/toast.svelte';
  import Progress from './Progress.svelte';
  import { toolName } from './source-commands';
  import SourceItems from './SourceItems.svelte';
  import TrackButton from './TrackButton.svelte';

  interface Props {
    root: string;
    path: string;
    item?: string;
  }
  const { root, path, item }: Props = $props();
  const t = $derived(app.text.sources);
  const opened = live(
    'sources.open',
    () => ({ root, path }),
    () => app.state.sourceRevisions[root],
  );
  const source = $derived(opened.value?.source);
  const edit = (file: string, line?: number) => attempt('shell.edit', { root, path: file, line });
</script>

<Bar onback={() => nav.back()}>
  <span class="meta clip grow" title={path}>{path}</span>
  {#if source}
    {#if source.isPlan && source.items.length > 0}
      <TrackButton {root} {path} title={source.title} slug={source.trackedBy} label={t.trackPlan} />
    {/if}
    <IconButton icon={SquarePen} label={t.openInEditor} onclick={() => edit(path)} />
  {/if}
</Bar>
{#if source}
  <article class="fill" aria-label={source.title} tabindex="-1" {@attach (node) => node.focus()}>
    <div class="stack head">
      <h2 class="clamp prose" title={source.title}>{source.title}</h2>
      <div class="line facts">
        <span class="tag unclipped">{toolName(source.tool)}</span>
        <Progress done={source.done} total={source.total} />
        {#if source.awaitsPerson}<span class="meta clip">{t.allTicked}</span>{/if}
      </div>
    </div>
    {#if source.faults.length > 0}
      <div class="faults">
        {#each source.faults as fault, index (index)}
          <Banner message={app.explain(fault.reason)} action={t.open} onaction={() => edit(fault.path, fault.line)} />
        {/each}
      </div>
    {/if}
    {#if source.items.length > 0}
      <SourceItems {root} {source} first={item} />
    {:else if source.faults.length === 0}
      <Empty icon={ListChecks} title={t.noItems} body={t.noItemsBody} />
    {/if}
  </article>
{:else if opened.value || opened.problem}
  <Empty icon={FileX} title={t.gone} body={opened.problem} />
{/if}

<style>
  .head {
    flex: none;
    padding: var(--gutter) 12px 6px;
  }
  h2 {
    font-size: 15.5px;
    line-height: 1.3;
  }
  .facts {
    gap: 8px;
  }
  .faults {
    flex: none;
    max-height: 30%;
    overflow: auto;
  }
  @media (height < 320px) {
    .head {
      flex-direction: row;
      align-items: center;
      justify-content: space-between;
      padding-block: 4px 0;
    }
    h2 {
      --lines: 1;
      font-size: 13px;
    }
    .facts {
      flex: none;
    }
    .facts > :is(.tag, .clip) {
      display: none;
    }
  }
</style>
