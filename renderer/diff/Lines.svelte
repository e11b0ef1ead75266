<script lang="ts">
  import type { DiffRow } from '../../main/review/types';
  import { app } from '../state/app.svelte';
  import { getDiff } from './context';
  import type { FileView } from './file-view.svelte';
  import Line from './Line.svelte';
  import type { Pair } from './pairs';
  import { changedWords, type Colour } from './pieces';
  import { isAt, strangerOf } from './rows';

  interface Props {
    view: FileView;
    isSideBySide: boolean;
    /** What is drawn on each line of the screen. In one column, each pair has only one side. */
    lines: Pair[];
    /** The pair of which a changed row is one half. */
    pairOf: (row: DiffRow) => Pair | undefined;
    colour: () => Promise<Map<DiffRow, Colour[]>>;
  }
  const { view, isSideBySide, lines, pairOf, colour }: Props = $props();
  const diff = getDiff();

  let colours = $state.raw<Map<DiffRow, Colour[]>>();
  $effect(() => {
    let isCurrent = true;
    void colour().then((found) => {
      if (isCurrent) colours = found;
    });
    return () => (isCurrent = false);
  });

  function wordsOf(row: DiffRow) {
    const { before, after } = pairOf(row) ?? {};
    if (!before || !after || before === after) return undefined;
    return changedWords(before.text, after.text)[row === before ? 'before' : 'after'];
  }

  function strangersIn(pair: Pair | undefined): string {
    const names = [strangerOf(pair?.before), strangerOf(pair?.after)].flatMap((stranger) => {
      if (!stranger) return [];
      return stranger === 'earlier' ? app.text.diff.earlier : app.text.diff.byTask(stranger.label);
    });
    return names.filter((name, index) => names.indexOf(name) === index).join(' · ');
  }

  const annotatedIn = ({ before, after }: Pair) =>
    view.annotated.filter((place) => [before, after].some((row) => row && isAt(row, place)));
</script>

{#each lines as pair, index (index)}
  {const strangers = $derived(strangersIn(pair))}
  {#if strangers && strangers !== strangersIn(lines[index - 1])}<p class="meta clip stranger">{strangers}</p>{/if}
  <div class={{ sides: isSideBySide }}>
    {#each ['before', 'after'] as const as side (side)}
      {const row = $derived(pair[side])}
      {#if row}
        <Line {view} {row} side={isSideBySide ? side : undefined} colours={colours?.get(row)} changed={wordsOf(row)} />
      {:else if isSideBySide}
        <div class="nothing"></div>
      {/if}
    {/each}
  </div>
  {#each annotatedIn(pair) as place (`${place.side} ${place.line}`)}
    <div class="under">{@render diff.under?.(place)}</div>
  {/each}
{/each}

<style>
  .sides {
    display: grid;
    grid-template-columns: 1fr 1fr;
  }
  .sides > :global(:first-child) {
    border-right: 1px solid var(--line);
  }
  .nothing {
    background: var(--sunken);
  }
  .stranger {
    padding: 1px 8px;
    background: var(--hover);
    font-size: 11px;
  }
  .under {
    scroll-margin: 70px 0 8px;
  }
</style>
