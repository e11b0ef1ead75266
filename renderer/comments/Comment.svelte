<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { untrack } from 'svelte';
  import { type LineComment, lineNumbers } from '../../main/review/comments';
  import { revealedLine } from '../../main/text/hidden-characters';
  import IconButton from '../components/IconButton.svelte';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';
  import { isComposing, keyName } from '../state/keys.svelte';
  import { toast } from '../state/toast.svelte';
  import { type CommentDraft, commentDrafts } from './drafts.svelte';

  interface Props {
    /** The task's key. */
    task: string;
    comment: LineComment | CommentDraft;
    /** Why it is not under its lines. It then names its file, and quotes them. */
    displaced?: string;
  }
  const { task, comment, displaced }: Props = $props();
  const t = $derived(app.text.verdict);
  const draft = $derived('id' in comment ? comment : undefined);
  const id = $derived(draft?.id);
  const place = $derived(`${revealedLine(comment.path)}:${lineNumbers(comment)}`);

  function remove(removed: CommentDraft): void {
    const key = task;
    commentDrafts.remove(key, removed.id);
    if (removed.text.trim()) toast.show(t.deleted, () => Promise.resolve(commentDrafts.restore(key, [removed])));
  }

  function takeFocus(field: HTMLTextAreaElement): void {
    if (commentDrafts.editing !== id || document.activeElement?.matches('textarea')) return;
    // A draft that comes back as the owner scrolls must not pull the page to itself.
    field.focus({ preventScroll: untrack(() => comment.text) !== '' });
  }

  function left(field: HTMLTextAreaElement, { id: leftId }: CommentDraft): void {
    const key = task;
    queueMicrotask(() => {
      // A field also loses the focus when its line moves, or when another window comes to the front.
      if (!field.isConnected || document.activeElement === field) return;
      if (commentDrafts.editing === leftId) commentDrafts.editing = undefined;
      if (!field.value.trim()) commentDrafts.remove(key, leftId);
    });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (isComposing(event) || !['mod+Enter', 'Escape'].includes(keyName(event))) return;
    event.preventDefault();
    event.currentTarget.closest<HTMLElement>('.scroll')?.focus({ preventScroll: true });
  }
</script>

<div class={['stack comment', { draft }]}>
  <div class="line head">
    <span class="who">{draft ? t.draft : t.sent}</span>
    <span class="meta clip grow" title={place}>{displaced ? place : t.lines(lineNumbers(comment))}</span>
    {#if draft}<IconButton icon={Trash} label={t.deleteComment} onclick={() => remove(draft)} />{/if}
  </div>
  {#if displaced}
    <pre class="prose">{comment.quote.map(revealedLine).join('\n')}</pre>
    <p class="meta">{displaced}</p>
  {/if}
  {#if draft}
    <textarea
      aria-label={t.commentOn(place)}
      placeholder={t.commentHint}
      value={draft.text}
      oninput={(event) => commentDrafts.change(task, draft.id, { text: event.currentTarget.value })}
      onfocus={() => (commentDrafts.editing = id)}
      onblur={(event) => left(event.currentTarget, draft)}
      {onkeydown}
      {@attach takeFocus}></textarea>
  {:else}
    <Verbatim text={comment.text} />
  {/if}
</div>

<style>
  .comment {
    gap: 2px;
    padding: 3px 8px 7px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    color: var(--text);
    font: 12.5px/1.45 var(--font);
    white-space: normal;
  }
  .draft {
    border-color: color-mix(in srgb, var(--accent) 45%, var(--line));
  }
  .head {
    min-height: 22px;
  }
  .draft .head {
    margin-right: -5px;
  }
  .who {
    flex: none;
    color: var(--accent);
    font-size: 11.5px;
    font-weight: 500;
  }
  pre {
    max-height: 5lh;
    padding-left: 8px;
    overflow: auto;
    border-left: 2px solid var(--edge);
    color: var(--muted);
    white-space: pre-wrap;
  }
</style>
