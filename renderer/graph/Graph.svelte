<script lang="ts">
  import Workflow from '@lucide/svelte/icons/workflow';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import type { RepoSummary } from '../../main/desktop/panel-types';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import { markOf } from '../components/mark';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';

  interface Props {
    repo: RepoSummary;
  }
  const { repo }: Props = $props();
  const t = $derived(app.text);

  const graph = live(
    'panel.graph',
    () => ({ root: repo.root }),
    () => repo.revision,
  );
  const tasks = $derived(new Map(graph.value?.nodes.map((node) => [node.slug, node])));
  // Text, so that a change of state alone lays nothing out again.
  const links = $derived(JSON.stringify(graph.value?.links ?? []));
  let tools = $state.raw<typeof import('./layout')>();
  void import('./layout').then((loaded) => (tools = loaded));
  const layout = $derived(links === '[]' ? undefined : tools?.layOut(JSON.parse(links) as [string, string][]));

  let frameWidth = $state(0);
  // It starts fitted to the panel, unless that would make it too small to read.
  let zoom = $derived(Math.max(0.8, Math.min(1, frameWidth / (layout?.width ?? 1))));
  let pointed = $state<string>();
</script>

<Bar title={t.graph} onback={() => nav.showList('tasks')}>
  {#if graph.value?.omitted}<span class="meta clip">{t.omitted(graph.value.omitted)}</span>{/if}
  <IconButton icon={ZoomOut} label={t.zoomOut} onclick={() => (zoom = Math.max(0.4, zoom - 0.15))} />
  <IconButton icon={ZoomIn} label={t.zoomIn} onclick={() => (zoom = Math.min(1.3, zoom + 0.15))} />
</Bar>
{#if layout && tools}
  <div class="scroll frame" bind:offsetWidth={frameWidth}>
    <div class="canvas" style:zoom style:width="{layout.width}px" style:height="{layout.height}px">
      <svg width={layout.width} height={layout.height} aria-hidden="true">
        <marker id="arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="0">
          <path d="M0 0 6 3 0 6z" fill="context-stroke" />
        </marker>
        {#each layout.edges as { from, to, path } (`${from} ${to}`)}
          <path class={['edge', { lit: from === pointed || to === pointed }]} d={path} marker-end="url(#arrow)" />
        {/each}
      </svg>
      {#each layout.nodes as { slug, x, y } (slug)}
        {const task = $derived(tasks.get(slug))}
        {#if task}
          <button
            class={['node line', { muted: !task.state }]}
            title={task.label}
            disabled={task.standing === 'missing'}
            style="left: {x}px; top: {y}px; width: {tools.NODE.width}px; height: {tools.NODE
              .height}px; --tone: var(--{task.state ?? 'edge'})"
            onclick={() => nav.openTask(task)}
            onpointerenter={() => (pointed = slug)}
            onpointerleave={() => (pointed = undefined)}
            onfocus={() => (pointed = slug)}
          >
            <StateIcon mark={markOf(task)} /><span class="unseen">{t.marks[markOf(task)]}</span>
            <span class="clamp">{task.label}</span>
          </button>
        {/if}
      {/each}
    </div>
  </div>
{:else if graph.value && links === '[]'}
  <Empty icon={Workflow} title={t.noDependencies} body={t.noDependenciesBody} />
{/if}

<style>
  .frame {
    display: flex;
    background: radial-gradient(var(--line) 1px, transparent 0) 0 0 / 16px 16px local var(--sunken);
  }
  .canvas {
    position: relative;
    flex: none;
    margin: auto;
  }
  svg {
    display: block;
  }
  .edge {
    fill: none;
    stroke: color-mix(in srgb, var(--muted) 60%, var(--sunken));
    stroke-width: 1.2;
  }
  .lit {
    stroke: var(--accent);
    stroke-width: 1.6;
  }
  .node {
    position: absolute;
    padding: 0 8px;
    border: 1px solid color-mix(in srgb, var(--tone) 55%, var(--surface));
    border-radius: 8px;
    background: color-mix(in srgb, var(--tone) 7%, var(--surface));
    font-size: 11.5px;
    line-height: 1.3;
  }
  .node:hover:enabled {
    border-color: var(--tone);
  }
</style>
