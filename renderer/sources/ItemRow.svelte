<script lang="ts">
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import type { SourceItem } from '../../main/desktop/panel-types';
  import IconButton from '../components/IconButton.svelte';
  import Markdown from '../components/Markdown.svelte';
  import PriorityMark from '../components/PriorityMark.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { attempt } from '../state/toast.svelte';
  import ItemText from './ItemText.svelte';
  import TrackButton from './TrackButton.svelte';

  interface Props {
    root: string;
    /** The source's path, which for a folder of tasks is not the item's. */
    path: string;
    item: SourceItem;
    /** The task that tracks it. */
    slug: string | undefined;
    isOpen: boolean;
    ontoggle: () => void;
  }
  const { root, path, item, slug, isOpen, ontoggle }: Props = $props();
  const t = $derived(app.text.sources);
  const mark = $derived(item.state === 'done' ? 'completed' : item.state);
  const isClosed = $derived(item.state === 'done' || item.state === 'dropped');
</script>

<div class={['item', { open: isOpen, closed: isClosed, child: item.parent !== undefined }]}>
  <div class="line head">
    <button class="main grow" aria-expanded={isOpen} onclick={ontoggle}>
      <span class="glyph"><StateIcon {mark} /><span class="unseen">{app.text.marks[mark]}</span></span>
      <span class="grow">
        <span class={['title', { clamp: !isOpen, muted: isClosed }]}>
          {#if item.number}<span class="number muted">{item.number}</span>{/if}
          <ItemText text={item.title} />
        </span>
        {#if item.awaitsPerson}<span class="meta">{t.waits}</span>
        {:else if item.isOptional}<span class="meta">{t.optional}</span>{/if}
      </span>
      {#if item.priority && !isClosed}<span class="glyph priority"><PriorityMark priority={item.priority} /></span>{/if}
    </button>
    <TrackButton {root} {path} item={item.id} title={item.title} {slug} />
    <IconButton
      icon={SquarePen}
      label="{t.openInEditor}: {item.title}"
      onclick={() => attempt('shell.edit', { root, path: item.path, line: item.line })}
    />
  </div>
  {#if isOpen}
    <div class="stack more">
      {#if item.description}<Markdown text={item.description} />{/if}
      {#each item.criteria as { text, isMet }, index (index)}
        <p class="criterion prose">
          <span class="glyph">
            <StateIcon mark={isMet ? 'completed' : 'todo'} size={11} />
            <span class="unseen">{app.text.marks[isMet ? 'completed' : 'todo']}</span>
          </span>
          <ItemText {text} />
        </p>
      {/each}
      <p class="meta prose">{item.path}{item.line ? `:${item.line}` : ''}</p>
    </div>
  {/if}
</div>

<style>
  .item {
    margin: 0 6px;
    border-radius: var(--radius);
  }
  .item:hover,
  .open {
    background: var(--hover);
  }
  .child {
    padding-left: 14px;
  }
  .head {
    align-items: start;
    gap: 2px;
    padding: 2px 2px 2px 0;
  }
  .main {
    display: flex;
    gap: 8px;
    padding: 4px 4px 3px 6px;
    overflow-wrap: anywhere;
  }
  .glyph {
    position: relative;
  }
  .title:not(.clamp) {
    display: block;
  }
  .number {
    margin-right: 2px;
    font-size: 11.5px;
    font-variant-numeric: tabular-nums;
  }
  .more {
    padding: 0 8px 8px 28px;
    font-size: 12.5px;
  }
  .criterion {
    display: flex;
    gap: 6px;
  }
  /* Finished work is seldom tracked, so its button waits for the pointer or the keyboard. */
  .closed:not(:hover, :focus-within) :global(.decisive) {
    opacity: 0;
  }
  @media (width < 320px) {
    .priority {
      display: none;
    }
  }
</style>
