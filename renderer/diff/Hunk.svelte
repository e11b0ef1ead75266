<script lang="ts">
  import type { DiffRow } from '../../main/review/types';
  import { colourRows } from './colours';
  import { getDiff, HEIGHTS } from './context';
  import type { FileView } from './file-view.svelte';
  import Lines from './Lines.svelte';
  import Near from './Near.svelte';
  import { type Pair, pairsOf } from './pairs';
  import { inGroupsOf } from './rows';

  /** Lines are drawn this many at a time. */
  const BLOCK = 10;
  /** Blocks are coloured this many at a time: more than are drawn, since a comment or string can span them. */
  const BLOCKS_COLOURED = 8;

  interface Props {
    view: FileView;
    rows: DiffRow[];
    isFirst: boolean;
  }
  const { view, rows, isFirst }: Props = $props();
  const diff = getDiff();

  // A file that is new or gone has only one side.
  const status = $derived(view.file.status);
  const isSideBySide = $derived(diff.isSideBySide && status !== 'added' && status !== 'deleted');
  const pairs = $derived(pairsOf(rows));
  const pairsByRow = $derived(new Map(pairs.flatMap((pair) => rowsIn([pair]).map((row) => [row, pair]))));

  const alone = (row: DiffRow): Pair =>
    row.kind === 'removed' ? { before: row, after: undefined } : { before: undefined, after: row };

  function rowsIn(lines: Pair[]): DiffRow[] {
    return lines.flatMap(({ before, after }) => (before === after ? [after] : [before, after])).filter((row) => !!row);
  }

  const blocks = $derived(
    inGroupsOf(BLOCK * BLOCKS_COLOURED, isSideBySide ? pairs : rows.map(alone)).flatMap((stretch) => {
      let colours: ReturnType<typeof colourRows> | undefined;
      function colour() {
        colours ??= colourRows(rowsIn(stretch), view.path);
        return colours;
      }
      return inGroupsOf(BLOCK, stretch).map((lines) => ({ lines, colour }));
    }),
  );

  function holdsCursor(lines: Pair[]): boolean {
    const row = diff.cursor.view === view ? diff.cursor.row : undefined;
    return !!row && lines.some(({ before, after }) => before === row || after === row);
  }
</script>

{#each blocks as { lines, colour }, index (index)}
  <Near guess={lines.length * HEIGHTS.line} isNeeded={(isFirst && index === 0) || holdsCursor(lines)}>
    <Lines {view} {isSideBySide} {lines} {colour} pairOf={(row) => pairsByRow.get(row)} />
  </Near>
{/each}
