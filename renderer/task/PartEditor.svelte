<script lang="ts">
  import { tick, untrack } from 'svelte';
  import type { Failure } from '../../main/desktop/panel-types';
  import { call, failureIn } from '../api';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';
  import { isComposing, keyName } from '../state/keys.svelte';
  import { isDeliberate } from '../state/steady';
  import { toast } from '../state/toast.svelte';
  import Predecessors from '../tasks/Predecessors.svelte';
  import type { OpenTask } from './open-task.svelte';
  import type { PartEdit } from './part-edit';

  interface Props {
    edit: PartEdit;
    open: OpenTask;
  }
  const { edit, open }: Props = $props();
  const t = $derived(app.text.editing);
  const part = $derived(edit.part);
  const text = $derived(edit.draft.text);

  let form = $state<HTMLElement>();
  let failure = $state.raw<Failure>();
  /** What somebody else made of this part, once a save has been refused for it. */
  let theirs = $state<string>();
  let isBusy = $state(false);

  function close(closing: PartEdit): void {
    form?.closest('article')?.focus({ preventScroll: true });
    closing.close();
  }

  async function save(): Promise<void> {
    if (isBusy) return;
    const saving = edit;
    const { root, slug } = saving.task;
    const sent = { root, slug, part, base: theirs ?? saving.draft.base, text };
    isBusy = true;
    const reply = await open.write(() => call('revise', sent));
    isBusy = false;
    const found = failureIn(reply)?.details?.theirs;
    if (typeof found === 'string') theirs = found;
    failure = typeof found === 'string' ? undefined : failureIn(reply);
    if (!reply.ok || !saving.isOpen) return;
    theirs = undefined;
    // What was typed during the save stays in the field, as an edit of the saved text.
    if (saving.draft.text === sent.text) close(saving);
    else saving.update({ base: sent.text });
  }

  async function setPredecessors(slugs: string): Promise<void> {
    edit.update({ text: slugs });
    // A new row pushes the field and the buttons down.
    await tick();
    form?.scrollIntoView({ block: 'nearest' });
  }

  function discard(): void {
    const discarded = edit;
    const { draft } = discarded;
    close(discarded);
    if (draft.text !== draft.base) toast.show(t.discarded, () => Promise.resolve(discarded.update(draft)));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const name = keyName(event);
    const isInTitle = part === 'title' && event.target instanceof HTMLTextAreaElement;
    if (name === 'mod+Enter' || (name === 'Enter' && isInTitle)) {
      event.preventDefault();
      if (isDeliberate(event)) void save();
    } else if (name === 'Escape' && text === edit.draft.base) {
      event.preventDefault();
      discard();
    }
  }

  /** Also after a change of state has drawn the editor anew, where the next letters typed would act as shortcuts. */
  function takeLostFocus(node: HTMLElement): void {
    if (document.activeElement !== document.body) return;
    const field = node.querySelector<HTMLTextAreaElement | HTMLInputElement>('textarea, input');
    const { caret } = untrack(() => edit.draft);
    field?.focus();
    field?.setSelectionRange(caret, caret);
    node.scrollIntoView({ block: 'nearest' });
  }
</script>

<div bind:this={form} class="stack grow" role="presentation" {onkeydown} {@attach takeLostFocus}>
  {#if theirs !== undefined}
    <p class="failure" role="alert">{t.collided}</p>
    <div class="card theirs"><Verbatim text={theirs || t.nothing} /></div>
    <p class="meta">{t.yours}</p>
  {/if}
  {#if part === 'depends_on'}
    <Predecessors repo={edit.task.repo} own={edit.task.slug} slugs={text} onchange={setPredecessors} />
  {:else}
    <textarea
      class={part}
      aria-label={t.parts[part]}
      placeholder={part === 'criteria' || part === 'subtasks' ? t.listHint : undefined}
      value={text}
      oninput={({ currentTarget }) => edit.update({ text: currentTarget.value, caret: currentTarget.selectionEnd })}
    ></textarea>
  {/if}
  {#if failure}<p class="failure" role="alert">{app.explain(failure.reason)}</p>{/if}
  <div class="line actions">
    <button class="button" onclick={discard}>{theirs === undefined ? app.text.cancel : t.keepTheirs}</button>
    <button class="button primary" aria-busy={isBusy} onclick={save}>
      {theirs === undefined ? app.text.save : t.saveMine}
    </button>
  </div>
</div>

<style>
  div {
    scroll-margin: 8px;
  }
  textarea {
    min-height: 48px;
    max-height: 60vh;
  }
  .title {
    min-height: 0;
    font-size: 15.5px;
    font-weight: 600;
  }
  .actions {
    flex-wrap: wrap;
    justify-content: end;
  }
</style>
