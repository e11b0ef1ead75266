<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import SquareArrowOutUpRight from '@lucide/svelte/icons/square-arrow-out-up-right';
  import { tick } from 'svelte';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { getDiff } from './context';
  import type { FileView } from './file-view.svelte';
  import FileBody from './FileBody.svelte';
  import { othersIn } from './groups';
  import LineCounts from './LineCounts.svelte';
  import Path from './Path.svelte';

  interface Props {
    view: FileView;
  }
  const { view }: Props = $props();
  const diff = getDiff();
  const t = $derived(app.text.diff);
  const file = $derived(view.file);
  let frame = $state<HTMLElement>();

  /** A file that is folded from its stuck heading would otherwise leave the view somewhere in the files below. */
  async function change(what: 'isOpen' | 'isViewed'): Promise<void> {
    view[what] = !view[what];
    diff.cursor.put(view);
    await tick();
    if (!view.isOpen) frame?.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class={['file', { cursor: diff.cursor.view === view && !diff.cursor.row }]} bind:this={frame}>
  <div class="line head">
    <button class="line grow" aria-expanded={view.isOpen} onclick={() => change('isOpen')}>
      <span class={['line muted chevron', { open: view.isOpen }]}><ChevronRight size={13} /></span>
      <Path path={file.path} />
      {#if file.isGenerated}<span class="meta word">{t.generated}</span>{/if}
      {#if file.status !== 'modified'}<span class="meta word">{t.statuses[file.status]}</span>{/if}
      <LineCounts size={file.ownSize ?? file.size} />
    </button>
    {#if file.status !== 'deleted'}
      <IconButton
        icon={SquareArrowOutUpRight}
        label="{app.text.openInEditor}: {file.path}"
        onclick={() => diff.edit(view)}
      />
    {/if}
    <label class="line meta" title="{t.viewed} (V)">
      <input
        type="checkbox"
        aria-label="{t.viewed}: {file.path}"
        checked={view.isViewed}
        onchange={() => change('isViewed')}
      />
      <span class="label">{t.viewed}</span>
    </label>
  </div>
  {#if view.isOpen}
    {#if file.whose === 'shared'}<p class="meta shared">{t.shared(othersIn(file))}</p>{/if}
    <FileBody {view} />
  {/if}
</div>

<style>
  .file {
    overflow: clip;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    scroll-margin-top: var(--stuck);
  }
  .cursor {
    border-color: var(--accent);
  }
  .head {
    position: sticky;
    z-index: 1;
    top: calc(var(--stuck) - var(--gutter));
    gap: 0;
    background: var(--sunken);
    box-shadow: 0 1px var(--line);
  }
  button,
  label {
    height: 30px;
    padding: 0 4px 0 6px;
  }
  label {
    padding-right: 8px;
  }
  .chevron {
    flex: none;
    transition: rotate 100ms;
  }
  .open {
    rotate: 90deg;
  }
  .shared {
    padding: 4px 10px;
    color: var(--warn);
  }
  @container (width < 520px) {
    .label {
      display: none;
    }
  }
  @container (width < 300px) {
    .word {
      display: none;
    }
  }
  @media (height < 320px) {
    .head {
      position: static;
    }
  }
</style>
