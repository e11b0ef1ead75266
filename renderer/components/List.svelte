<script lang="ts" generics="Item extends { key: string; isFolded?: boolean }">
  import { type Snippet, untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { decided } from '../state/decided.svelte';
  import { type KeyMap, useKeys } from '../state/keys.svelte';
  import { nav } from '../state/nav.svelte';

  /** While the pointer is on its way to a row, the rows stay where they are. */
  const HOLD_MS = 400;

  interface Props {
    items: Item[];
    row: Snippet<[Item]>;
    /** Shows an item beside the list. Returns false for one that has nothing to show. */
    preview?: (item: Item) => unknown;
    /** Keys that act on the item under the cursor. */
    keys?: (item: Item) => KeyMap;
    onnearend?: () => void;
  }
  const { items, row, preview, keys, onnearend }: Props = $props();

  let list = $state<VListHandle>();
  let frame = $state<HTMLElement>();
  let held = $state.raw<Item[]>();
  let cursor = $state<string>();
  let holdTimer: number | undefined;
  let lastIndex = -1;
  const shown = $derived(held ?? items);

  function hold(): void {
    held ??= items;
    clearTimeout(holdTimer);
    holdTimer = window.setTimeout(() => (held = undefined), HOLD_MS);
  }

  const indexOf = (key: string | undefined) => shown.findIndex((item) => item.key === key);
  const buttonAt = (index: number) => frame?.querySelector<HTMLElement>(`[data-index="${index}"] button`);

  function focusCursor(triesLeft = 10): void {
    const button = buttonAt(indexOf(cursor));
    button?.focus({ preventScroll: true });
    // A row that was out of view is drawn a frame or two after the scroll.
    if (document.activeElement !== button && triesLeft > 0 && !nav.detail) {
      requestAnimationFrame(() => focusCursor(triesLeft - 1));
    }
  }

  export function reveal(key: string, align: 'start' | 'center' | 'nearest' = 'start'): void {
    cursor = key;
    lastIndex = indexOf(key);
    if (lastIndex >= 0) list?.scrollToIndex(lastIndex, { align });
  }

  function move(step: number): void {
    held = undefined;
    const at = indexOf(cursor);
    // The first key press skips an open group's heading, so that Enter then opens a row.
    const firstRow = shown[0]?.isFolded === false ? 1 : 0;
    const withoutCursor = lastIndex >= 0 ? lastIndex : firstRow;
    const start = at >= 0 ? at + step : withoutCursor;
    for (let index = Math.max(0, Math.min(start, shown.length - 1)); shown[index]; index += Math.sign(step)) {
      const item = shown[index] as Item;
      if (nav.detail && (!preview || preview(item) === false)) continue;
      reveal(item.key, 'nearest');
      if (!nav.detail) focusCursor();
      return;
    }
  }

  // The cursor follows what is open, and takes the focus back when that closes.
  let wasOpen = false;
  $effect(() => {
    const key = nav.detailKey;
    untrack(() => {
      if (indexOf(key) >= 0) reveal(key ?? '', 'nearest');
      else if (!key && wasOpen) focusCursor();
      wasOpen = key !== undefined;
    });
  });

  // Only the owner's own decision moves the cursor on. A row that goes by itself must not put another under their keys.
  $effect(() => {
    if (decided.key === undefined || decided.key !== cursor || nav.detail || indexOf(cursor) >= 0) return;
    untrack(() => {
      const isRow = (item: Item) => item.isFolded === undefined;
      const next = shown.slice(Math.max(lastIndex, 0)).find(isRow) ?? shown.findLast(isRow);
      decided.key = undefined;
      if (!next) return;
      reveal(next.key, 'nearest');
      focusCursor();
    });
  });

  function focused(item: Item, index: number): void {
    cursor = item.key;
    lastIndex = index;
  }

  const outsideDetail = (step: number) => (event: KeyboardEvent) => {
    if ((event.target as HTMLElement).closest('.detail')) return false;
    move(step);
    return true;
  };

  useKeys(() => {
    const item = shown[indexOf(cursor)];
    return {
      j: () => move(1),
      k: () => move(-1),
      ArrowDown: outsideDetail(1),
      ArrowUp: outsideDetail(-1),
      PageDown: outsideDetail(10),
      PageUp: outsideDetail(-10),
      Home: outsideDetail(-shown.length),
      End: outsideDetail(shown.length),
      ...(item && !nav.detail && keys?.(item)),
    };
  });

  function scrolled(offset: number): void {
    if (list && offset + list.getViewportSize() * 2 > list.getScrollSize()) onnearend?.();
  }
</script>

<div
  class="fill"
  role="presentation"
  bind:this={frame}
  onpointermove={hold}
  onpointerleave={() => (held = undefined)}
  onclick={() => (held = undefined)}
>
  <VList class="virtual" bind:this={list} data={shown} getKey={(item: Item) => item.key} onscroll={scrolled}>
    {#snippet children(item: Item, index: number)}
      <div class={{ open: item.key === nav.detailKey }} data-index={index} onfocusin={() => focused(item, index)}>
        {@render row(item)}
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .open {
    --row: var(--selected);
  }
</style>
