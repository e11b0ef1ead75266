<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../state/app.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { isComposing } from '../state/keys.svelte';
  import { nav, type Question } from '../state/nav.svelte';
  import { isDeliberate } from '../state/steady';
  import Dialog from './Dialog.svelte';

  interface Props {
    question: Question;
  }
  const props: Props = $props();
  const question = untrack(() => props.question);
  const { title, action, placeholder, initial = '', key, submit } = question;

  let text = $state(drafts.get(key) || initial);
  let failure = $state<string>();
  let isBusy = $state(false);

  async function send(): Promise<void> {
    if (isBusy || !text.trim()) return;
    isBusy = true;
    const clearDraft = drafts.sending(key);
    failure = await submit(text);
    isBusy = false;
    if (failure) return;
    clearDraft();
    // Another dialog may have been opened while this one was waiting.
    if (nav.dialog === question) nav.dialog = undefined;
  }

  /** A suggestion is there to be typed over. The owner's own draft is there to be continued. */
  function placeCaret(field: HTMLTextAreaElement): void {
    const { length } = untrack(() => text);
    field.setSelectionRange(untrack(() => drafts.has(key)) ? length : 0, length);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    if (isDeliberate(event)) void send();
  }
</script>

<Dialog {title}>
  <textarea
    aria-label={title}
    {placeholder}
    bind:value={text}
    oninput={() => drafts.set(key, text)}
    {@attach placeCaret}
    {onkeydown}></textarea>
  {#if failure}<p class="failure" role="alert">{failure}</p>{/if}
  <div class="line end">
    <button class="button" onclick={() => (nav.dialog = undefined)}>{app.text.cancel}</button>
    <button class="button primary" disabled={!text.trim()} onclick={send}>{action}</button>
  </div>
</Dialog>

<style>
  .end {
    justify-content: end;
  }
</style>
