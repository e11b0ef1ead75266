<script lang="ts" module>
  import { Folds } from '../components/groups.svelte';

  const folds = new Folds();
  const view = $state<{ scope: 'here' | 'all' }>({ scope: 'here' });
</script>

<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import Brain from '@lucide/svelte/icons/brain';
  import Calendar from '@lucide/svelte/icons/calendar';
  import Search from '@lucide/svelte/icons/search';
  import type { RepoSummary } from '../../main/desktop/panel-types';
  import type { Output } from '../api';
  import Banner from '../components/Banner.svelte';
  import GroupHeader from '../components/GroupHeader.svelte';
  import IconButton from '../components/IconButton.svelte';
  import List from '../components/List.svelte';
  import Row from '../components/Row.svelte';
  import Segments from '../components/Segments.svelte';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { keyOf } from '../state/route';
  import Gauge from './Gauge.svelte';
  import { watchMemory } from './watch.svelte';

  type File = Output<'memory.files'>['global'][number];

  interface Props {
    repo: RepoSummary;
  }
  const { repo }: Props = $props();
  const t = $derived(app.text.memory);
  const settings = $derived(app.state.settings);

  watchMemory(() => repo.root);
  const loaded = live(
    'memory.files',
    () => ({ root: repo.root, everywhere: view.scope === 'all' }),
    () => app.state.memoryRevision,
    () => app.visits,
  );

  /** Why a folder cannot be listed, unless the row of a file in it already says so. */
  const folderProblems = $derived(
    (loaded.latest?.projects ?? []).flatMap(({ files, problems }) =>
      problems
        .map((problem) => app.explain(problem))
        .filter((text) => !files.some(({ problem }) => problem && app.explain(problem) === text)),
    ),
  );

  const detailOf = ({ root, id }: File) => ({ kind: 'memory' as const, root, id });
  const toItem = (file: File) => ({ kind: 'file' as const, key: keyOf(detailOf(file)), file });
  const items = $derived(
    folds.flatten([
      ...(loaded.latest?.global.length
        ? [{ id: 'global', title: t.global, members: loaded.latest.global.map(toItem) }]
        : []),
      ...(loaded.latest?.projects ?? []).map(({ root, name, files }) => ({
        id: root,
        title: name,
        members: files.map(toItem),
      })),
    ]),
  );
</script>

<div class="toolbar">
  <Segments
    label={app.text.scope}
    choices={{ here: app.text.thisRepository, all: app.text.everywhere }}
    value={view.scope}
    onchange={(scope) => (view.scope = scope)}
  />
  <span class="grow"></span>
  {#if settings.memorySearch}<IconButton
      icon={Search}
      label={t.search}
      onclick={() => dialogs.choose('palette', {})}
    />{/if}
  {#if settings.memoryPanelWrites && !settings.memoryReadOnly}<IconButton
      icon={Archive}
      label={t.prune}
      onclick={() => dialogs.open('prune', { root: repo.root })}
    />{/if}
</div>
{#each folderProblems as message, index (index)}<Banner {message} />{/each}
<List {items} preview={(item) => item.kind === 'file' && nav.open(detailOf(item.file))}>
  {#snippet row(item)}
    {#if item.kind === 'heading'}
      <GroupHeader {...item} />
    {:else}
      {const { id, limit, characters, problem } = $derived(item.file)}
      <Row label={t.files[id] ?? id} onclick={() => nav.open(detailOf(item.file))}>
        {#snippet icon()}{#if limit}<Brain size={14} />{:else}<Calendar size={13} />{/if}{/snippet}
        {#snippet aside()}{#if problem}<span class="meta unreadable" title={app.explain(problem)}>
              {t.cannotRead}
            </span>{:else if limit}<Gauge {characters} {limit} />{/if}{/snippet}
      </Row>
    {/if}
  {/snippet}
</List>

<style>
  .unreadable {
    color: var(--warn);
  }
</style>
