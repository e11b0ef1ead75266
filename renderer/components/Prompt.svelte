<script lang="ts">
  import { untrack } from 'svelte';
  import type { Failure } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { dialogs, type Question } from '../state/dialogs.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { isComposing } from '../state/keys.svelte';
  import { isDeliberate } from '../state/steady';
  import Dialog from './Dialog.svelte';

  interface Props extends Question {
    failure: Failure | undefined;
    onsubmit: (text: string) => void;
  }
  const { title, action, placeholder, initial = '', draftKey, failure, onsubmit }: Props = $props();

  let text = $state(untrack(() => drafts.get(draftKey) || initial));

  function send(): void {
    if (text.trim()) onsubmit(text);
  }

  /** A suggestion is there to be typed over. The owner's own draft is there to be continued. */
  function placeCaret(field: HTMLTextAreaElement): void {
    const { length } = untrack(() => text);
    field.setSelectionRange(untrack(() => drafts.has(draftKey)) ? length : 0, length);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    if (isDeliberate(event)) send();
  }
</script>

<Dialog {title}>
  <textarea
    aria-label={title}
    {placeholder}
    bind:value={text}
    oninput={() => drafts.set(draftKey, text)}
    {@attach placeCaret}
    {onkeydown}></textarea>
  {#if failure}<p class="failure" role="alert">{app.explain(failure.reason)}</p>{/if}
  <div class="line end">
    <button class="button" onclick={() => dialogs.dismiss()}>{app.text.cancel}</button>
    <button class="button primary" disabled={!text.trim()} onclick={send}>{action}</button>
  </div>
</Dialog>

<style>
  .end {
    justify-content: end;
  }
</style>
