<script lang="ts">
  import UnfoldVertical from '@lucide/svelte/icons/unfold-vertical';
  import { revealedLine } from '../../main/text/hidden-characters';
  import { app } from '../state/app.svelte';
  import { getDiff, HEIGHTS } from './context';
  import type { FileView } from './file-view.svelte';
  import { changedLines } from './file-views.svelte';
  import Hunk from './Hunk.svelte';

  interface Props {
    view: FileView;
  }
  const { view }: Props = $props();
  const { files } = getDiff();
  const t = $derived(app.text.diff);
  const file = $derived(view.file);
  const loaded = $derived(view.loaded);
  const diff = $derived(loaded?.diff);

  $effect(() => {
    if (view.isCurrent) return;
    let isWanted = true;
    void files.load(view, () => isWanted);
    return () => (isWanted = false);
  });

  const modeName = (mode: string) => t.modes[mode] ?? mode;
  const remarks = $derived(
    [
      file.renamedFrom && t.renamedFrom(revealedLine(file.renamedFrom)),
      file.modes && t.mode(modeName(file.modes.before), modeName(file.modes.after)),
      file.content !== 'text' && diff?.kind !== 'image' && t.contents[file.isNotFetched ? 'not-fetched' : file.content],
      diff?.kind === 'text' && diff.remark && t.remarks[diff.remark],
      diff?.kind === 'text' && !diff.remark && diff.hunks.length === 0 && (diff.length ? t.sameText : t.empty),
    ].filter((remark) => typeof remark === 'string'),
  );
</script>

{#each remarks as remark (remark)}<p class="meta prose note">{remark}</p>{/each}
{#if !loaded}
  <div class="waiting" style:height="{changedLines(file) * HEIGHTS.line}px"></div>
{:else if !diff}
  <p class="failure note">
    {loaded.failure ? app.explain(loaded.failure.reason) : t.moved}
    <button class="link" onclick={() => (view.loaded = undefined)}>{app.text.tryAgain}</button>
  </p>
{:else if diff.kind === 'text'}
  <div style:--digits={String(diff.length + (file.size?.removed ?? 0)).length}>
    {#each view.parts as part, index (index)}
      {#if part.kind === 'hunk'}
        <Hunk {view} rows={part.rows} isFirst={index < 2} />
      {:else}
        <button class="line meta gap" title={t.moreContext} onclick={() => view.narrow(part)}>
          <UnfoldVertical size={12} />{t.unchanged(part.to - part.from + 1)}
        </button>
      {/if}
    {/each}
  </div>
{:else if diff.before ?? diff.after}
  <div class="sides">
    {#each ['before', 'after'] as const as side (side)}
      {const content = $derived(diff[side])}
      {#if content}
        <figure class="stack {side}">
          <figcaption class="meta">{t[side]}</figcaption>
          {#if diff.kind === 'image'}
            <img src={content} alt="{t[side]}: {file.path}" />
          {:else}
            <code class="prose">{revealedLine(content)}</code>
          {/if}
        </figure>
      {/if}
    {/each}
  </div>
{/if}

<style>
  .note {
    padding: 4px 10px;
  }
  .waiting {
    overflow-anchor: none;
  }
  .gap {
    width: 100%;
    height: 24px;
    padding: 0 10px;
    background: color-mix(in srgb, var(--accent) 5%, var(--surface));
    font-size: 11px;
  }
  .gap:hover {
    background: var(--selected);
    color: var(--accent);
  }
  .sides {
    display: flex;
    gap: 12px;
    padding: 6px 10px 10px;
  }
  figure {
    flex: 1;
    align-items: start;
    gap: 2px;
  }
  img {
    min-width: 16px;
    max-width: 100%;
    max-height: 360px;
    border: 1px solid var(--good);
    background: repeating-conic-gradient(var(--line) 0 25%, var(--surface) 0 50%) 0 0 / 12px 12px;
  }
  .before img {
    border-color: var(--blocked);
  }
</style>
