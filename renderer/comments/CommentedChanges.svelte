<script lang="ts">
  import { untrack } from 'svelte';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import { latestComments, type LineComment, quoteOf } from '../../main/review/comments';
  import Section from '../components/Section.svelte';
  import type { LinePlace, LineRange } from '../diff/place';
  import ReviewDiff from '../diff/ReviewDiff.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { taskKey } from '../state/route';
  import type { OpenReview } from '../task/open-review.svelte';
  import Comment from './Comment.svelte';
  import { type CommentDraft, commentDrafts } from './drafts.svelte';
  import { fileOf, place, type Placed } from './placing';

  interface Props {
    task: TaskDetail;
    review: OpenReview;
  }
  const { task, review }: Props = $props();
  const t = $derived(app.text.verdict);
  const key = $derived(taskKey(task));
  const changes = $derived(review.changes);
  const sent = $derived(latestComments(task.body.progress));
  const drafts = $derived(commentDrafts.all(key));
  let diff = $state<ReturnType<typeof ReviewDiff>>();

  const files = $derived(changes ? [...sent, ...drafts].flatMap((comment) => fileOf(comment, changes) ?? []) : []);
  const wholeFiles = live(
    'panel.diff',
    () => {
      const paths = [...new Set(files.map(({ path }) => path))];
      if (!changes || paths.length === 0) return undefined;
      return { root: task.root, slug: task.slug, scope: changes.scope, paths, context: 'whole' as const };
    },
    () => [...new Set(files.map(({ digest }) => digest))],
  );
  const diffs = $derived(
    (wholeFiles.latest ?? []).filter((each) =>
      files.some(({ path, digest }) => path === each.path && digest === each.digest),
    ),
  );

  const placedSent = $derived.by((): Placed<LineComment>[] => {
    if (!changes) return [];
    // What was reviewed last is the earlier side of the changes since then.
    return sent.map((each) => place(each, changes, diffs, changes.scope === 'since-review' ? 'before' : each.side));
  });
  const placedDrafts = $derived(
    drafts.map((comment): Placed<CommentDraft> =>
      changes ? place(comment, changes, diffs, comment.side) : { comment, why: 'unchanged' },
    ),
  );
  const placed = $derived([...placedSent, ...placedDrafts]);
  const isLoading = $derived(task.hasWork && !review.value && !review.problem);
  const displaced = $derived(isLoading ? [] : placed.filter((each) => 'why' in each));

  // As text, so that typing in a draft does not make the diff lay itself out again.
  const places = $derived(JSON.stringify(placed.flatMap((each) => ('under' in each ? [each.under] : []))));
  const annotated = $derived(JSON.parse(places) as LinePlace[]);

  // A draft is sent with the numbers that its lines have now.
  $effect(() => {
    for (const { comment } of placedDrafts) {
      const { id, path, side, from, to } = comment;
      const kept = untrack(() => drafts.find((draft) => draft.id === id));
      const hasMoved = kept?.side === side && (kept.path !== path || kept.to !== to);
      if (hasMoved) commentDrafts.change(key, id, { path, from, to });
    }
  });

  function choose({ quote, ...lines }: LineRange): void {
    const wasEditing = commentDrafts.editing;
    commentDrafts.begin(key, { ...lines, quote: quoteOf(quote.split('\n')) });
    // A click on a line's number leaves the focus where it is, and a draft never takes it from another field.
    if (commentDrafts.editing !== wasEditing) document.querySelector<HTMLElement>('textarea:focus')?.blur();
  }

  function commentsUnder({ path, side, line }: LinePlace) {
    return placed.filter(
      (each) => 'under' in each && each.under.path === path && each.under.side === side && each.under.line === line,
    );
  }

  const keyOf = (comment: LineComment | CommentDraft, index: number) => ('id' in comment ? comment.id : index);

  /** Scrolls to a file, or to the start of the changes. */
  export function show(path: string | undefined): void {
    diff?.show(path);
  }
</script>

{#snippet under(line: LinePlace)}
  <div class="stack under">
    {#each commentsUnder(line) as { comment }, index (keyOf(comment, index))}<Comment task={key} {comment} />{/each}
  </div>
{/snippet}

{#if displaced.length > 0}
  <Section title={t.elsewhere}>
    {#each displaced as { comment, why }, index (keyOf(comment, index))}
      <Comment task={key} {comment} displaced={t.whyElsewhere[why]} />
    {/each}
  </Section>
{/if}
{#if review.value}
  <ReviewDiff
    bind:this={diff}
    {task}
    review={review.value}
    onscope={(scope) => (review.scope = scope)}
    onchoose={task.closed ? undefined : choose}
    {annotated}
    {under}
  />
{:else if review.problem}
  <p class="failure">{review.problem}</p>
{/if}

<style>
  .under {
    padding: 6px;
  }
</style>
