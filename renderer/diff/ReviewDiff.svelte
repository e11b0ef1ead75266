<script lang="ts" module>
  import type { Snippet } from 'svelte';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import type { Review, Scope } from '../../main/review/types';
  import type { LinePlace, LineRange } from './place';

  /**
   * The whole "Changes" section: its heading, commits, file list and diffs. It is a direct child of `Reading`, to whose
   * edges its toolbar sticks. It takes the keys ] [ } { T V Z B F +, and C and Enter on a line.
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
  import { onDestroy } from 'svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import Files from './Files.svelte';
  import { growth } from './growth.svelte';

  const { task, review, onscope, onchoose, annotated = [], under }: Props = $props();
  const t = $derived(app.text.diff);

  let files = $state<ReturnType<typeof Files>>();

  /** Scrolls to a file, or to the start of the changes. */
  export function show(path: string | undefined): void {
    files?.show(path);
  }

  onDestroy(() => void growth.set(false));
</script>

{#if review.kind === 'changes'}
  {#key review.scope}<Files bind:this={files} {task} changes={review} {onscope} {onchoose} {annotated} {under} />{/key}
{:else}
  <Section title={t.title}><p class="muted">{t.absent[review.kind]}</p></Section>
{/if}
