<script lang="ts" module>
  import type { Snippet } from 'svelte';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import type { Review, Scope } from '../../main/review/types';
  import type { LinePlace, LineRange } from './place';

  /**
   * The whole "Changes" section: its heading, commits, file list and diffs. It goes at full width inside an element of
   * the class `scroll`, such as `Reading`. It takes the keys ] [ } { T V Z B F +, and C and Enter on a line.
   */
  export interface Props {
    task: TaskDetail;
    review: Review;
    /** The owner asks for the other scope. A review starts on `since-review`. */
    onscope: (scope: Scope) => void;
    /** The owner has chosen lines to comment on. Without it, none can be chosen. */
    onchoose?: (range: LineRange) => void;
    /** The lines that have something under them. Each is shown, also where it is far from any change. */
    annotated?: LinePlace[];
    /** Drawn under each annotated line. It is removed while far out of view, so it must keep its state elsewhere. */
    under?: Snippet<[LinePlace]>;
  }
</script>

<script lang="ts">
  const { review }: Props = $props();
</script>

{#if review.kind === 'changes'}
  {#each review.files as { path } (path)}<code>{path}</code>{/each}
{/if}
