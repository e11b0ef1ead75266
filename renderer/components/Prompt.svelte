<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../state/app.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { isComposing } from '../state/keys.svelte';
  import { nav, type Question } from '../state/nav.svelte';
  import Dialog from './Dialog.svelte';

  interface Props {
    question: Question;
  }
  const props: Props = $props();
  const { title, action, placeholder, initial = '', key, submit } = untrack(() => props.question);

  let text = $state(drafts.get(key) || initial);
  let failure = $state<string>();
  let isBusy = $state(false);

  async function send(): Promise<void> {
    if (isBusy || !text.trim()) return;
    isBusy = true;
    failure = await submit(text);
    isBusy = false;
    if (failure) return;
    drafts.set(key, '');
    nav.dialog = undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    void send();
  }
</script>

<Dialog {title}>
  <textarea
    aria-label={title}
    {placeholder}
    bind:value={text}
    oninput={() => drafts.set(key, text)}
    onfocus={(event) => event.currentTarget.select()}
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
