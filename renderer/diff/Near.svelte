<script lang="ts">
  import type { Snippet } from 'svelte';
  import { getDiff } from './context';

  /** How far outside the view something is still drawn. */
  const MARGIN = '500px 0px';

  interface Props {
    /** The likely height in pixels. */
    guess: number;
    /** Drawn wherever it is. */
    isNeeded?: boolean;
    children: Snippet;
  }
  const { guess, isNeeded = false, children }: Props = $props();
  const { pace } = getDiff();

  let isNear = $state(false);
  let measured = $state.raw<{ height: number; guess: number }>();
  const isDrawn = $derived(isNear || isNeeded);
  const height = $derived(measured?.guess === guess ? measured.height : guess);

  function watch(node: HTMLElement) {
    let cancel: (() => void) | undefined;
    function seen(entries: IntersectionObserverEntry[]): void {
      const entry = entries.at(-1);
      if (!entry) return;
      if (isDrawn) measured = { height: entry.boundingClientRect.height, guess };
      cancel?.();
      if (!entry.isIntersecting) isNear = node.contains(document.activeElement);
      else if (isDrawn) isNear = true;
      else cancel = pace.add(guess, () => (isNear = true));
    }
    const observer = new IntersectionObserver(seen, { root: node.closest('.scroll'), rootMargin: MARGIN });
    observer.observe(node);
    return () => {
      observer.disconnect();
      cancel?.();
    };
  }
</script>

<!--
  Draws its content only near the view, and otherwise keeps its room. Unlike a virtual list it stays in the page's flow,
  so headings can stick, and the browser holds the view still when something above it grows.
-->
<div class={{ away: !isDrawn }} style:height={isDrawn ? undefined : `${height}px`} {@attach watch}>
  {#if isDrawn}{@render children()}{/if}
</div>

<style>
  .away {
    overflow-anchor: none;
  }
</style>
