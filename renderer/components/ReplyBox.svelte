<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Failure, Reply } from '../../main/desktop/panel-types';
  import { failureIn } from '../api';
  import { app } from '../state/app.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { isComposing, keyName, useKeys } from '../state/keys.svelte';
  import { isDeliberate, isUnhurried } from '../state/steady';

  interface Action {
    label: string;
    key?: string;
    /** If it has a key, Ctrl+Shift+Enter does it from inside the field. */
    isPrimary?: boolean;
    /** The first of these is what Ctrl+Enter does. */
    needsText?: boolean;
    /** It does not send what has been typed, which therefore stays. */
    keepsText?: boolean;
    /** Resolves to undefined if nothing was sent. */
    run: (text: string) => Promise<Reply<unknown> | undefined>;
  }
  interface Props {
    draftKey: string;
    /** Without it there is a field only for text that was typed earlier and not sent. */
    hint?: string;
    actions: Action[];
    /** Says what goes with the text. Where something does, the text may be empty. */
    attached?: string;
    /** Stands before the buttons. */
    children?: Snippet;
  }
  const { draftKey, hint, actions, attached, children }: Props = $props();

  const text = $derived(drafts.get(draftKey));
  let field = $state<HTMLTextAreaElement>();
  let failure = $state.raw<Failure>();
  let isBusy = $state(false);
  const buttons = $state<Record<string, HTMLButtonElement | undefined>>({});
  const fieldName = $derived(hint ?? app.text.unsent);

  async function act(action: Action | undefined): Promise<void> {
    if (!action || isBusy) return;
    if (action.needsText && !text.trim() && !attached) return field?.focus();
    // Where no text is asked for, none is sent, so what is left in the field stays.
    const clearDraft = hint && !action.keepsText ? drafts.sending(draftKey) : undefined;
    isBusy = true;
    const reply = await action.run(text);
    failure = reply && failureIn(reply);
    isBusy = false;
    if (reply?.ok) clearDraft?.();
  }

  function actByKey(event: KeyboardEvent, action: Action): void {
    if (isDeliberate(event, buttons[action.label])) void act(action);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (keyName(event) !== 'mod+Enter' || isComposing(event)) return;
    event.preventDefault();
    const keyed = event.shiftKey ? actions.find((action) => action.isPrimary && action.key) : undefined;
    // The owner is looking at their text, so only a button that has stood still can be what they mean.
    const button = keyed && buttons[keyed.label];
    if (button ? isUnhurried(event, button) : isDeliberate(event)) {
      void act(keyed ?? actions.find((action) => action.needsText));
    }
  }

  useKeys(() => ({
    i: () => field?.focus(),
    ...Object.fromEntries(
      actions.flatMap((action) =>
        action.key ? [[action.key, (event: KeyboardEvent) => actByKey(event, action)]] : [],
      ),
    ),
  }));
</script>

<div class={['reply stack', { single: actions.length === 1 }]}>
  {#if failure}<p class="failure" role="alert">{app.explain(failure.reason)}</p>{/if}
  {#if !hint && text}<p class="meta">{fieldName}</p>{/if}
  {#if hint ?? text}
    <textarea
      bind:this={field}
      aria-label={fieldName}
      placeholder={hint}
      value={text}
      oninput={(event) => drafts.set(draftKey, event.currentTarget.value)}
      {onkeydown}></textarea>
  {/if}
  <div class="line actions">
    {#if attached}<span class="meta clip grow">{attached}</span>{/if}
    {@render children?.()}
    {#each actions as action (action.label)}
      <button
        bind:this={buttons[action.label]}
        class={['button', { primary: action.isPrimary }]}
        aria-busy={isBusy}
        onclick={() => act(action)}
      >
        {action.label}
      </button>
    {/each}
  </div>
</div>

<style>
  .reply {
    flex: none;
    padding: 8px 14px;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
  textarea {
    max-height: 30vh;
  }
  .actions {
    flex-wrap: wrap;
    justify-content: end;
  }
  @media (width < 280px) {
    .reply {
      padding-inline: 8px;
    }
    .actions .button {
      padding-inline: 7px;
    }
  }
  @media (height < 320px) {
    .reply {
      padding-block: 4px;
    }
    /* One button leaves room for the field beside it. Several fill the line, and open the field when it is needed. */
    .single {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      align-items: end;
    }
    .single > p,
    .single > .actions:not(textarea + *) {
      grid-column: 1 / -1;
    }
    .single .actions {
      max-width: 60vw;
    }
    .single textarea:placeholder-shown {
      overflow: hidden;
      white-space: nowrap;
    }
    .reply:not(.single) textarea:placeholder-shown:not(:focus) {
      position: absolute;
      width: 1px;
      opacity: 0;
      pointer-events: none;
    }
  }
</style>
