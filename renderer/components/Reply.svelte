<script lang="ts">
  import { drafts } from '../state/drafts.svelte';
  import { isComposing, keyName, useKeys } from '../state/keys.svelte';

  /** A second click or key press that was meant for the item before must not decide on this one. */
  const ARMED_AFTER_MS = 350;

  interface Action {
    label: string;
    key?: string;
    isPrimary?: boolean;
    /** The first of these is what Ctrl+Enter does. */
    needsText?: boolean;
    /** Resolves to why it was refused, if it was. */
    run: (text: string) => Promise<string | undefined>;
  }
  interface Props {
    draftKey: string;
    /** Without it there is no field. */
    hint?: string;
    actions: Action[];
  }
  const { draftKey, hint, actions }: Props = $props();

  const text = $derived(drafts.get(draftKey));
  let field = $state<HTMLTextAreaElement>();
  let failure = $state<string>();
  let isBusy = $state(true);

  $effect(() => {
    const timer = setTimeout(() => (isBusy = false), ARMED_AFTER_MS);
    return () => clearTimeout(timer);
  });

  async function act(action: Action | undefined): Promise<void> {
    if (!action || isBusy) return;
    if (action.needsText && !text.trim()) return field?.focus();
    const [key, sent] = [draftKey, text];
    isBusy = true;
    failure = await action.run(sent);
    isBusy = false;
    if (!failure && hint && drafts.get(key) === sent) drafts.set(key, '');
  }

  function onkeydown(event: KeyboardEvent): void {
    if (keyName(event) !== 'mod+Enter' || isComposing(event)) return;
    event.preventDefault();
    void act(actions.find((action) => action.needsText));
  }

  useKeys(() => ({
    i: () => field?.focus(),
    ...Object.fromEntries(
      actions.flatMap((action) =>
        action.key ? [[action.key, ({ repeat }: KeyboardEvent) => repeat || act(action)]] : [],
      ),
    ),
  }));
</script>

<div class="reply stack">
  {#if failure}<p class="failure" role="alert">{failure}</p>{/if}
  {#if hint}
    <textarea
      bind:this={field}
      aria-label={hint}
      placeholder={hint}
      value={text}
      oninput={(event) => drafts.set(draftKey, event.currentTarget.value)}
      {onkeydown}></textarea>
  {/if}
  <div class="line actions">
    {#each actions as action (action.label)}
      <button class={['button', { primary: action.isPrimary }]} aria-disabled={isBusy} onclick={() => act(action)}>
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
  @media (height < 320px) {
    .reply {
      padding-block: 4px;
    }
    textarea:placeholder-shown:not(:focus) {
      position: absolute;
      width: 1px;
      opacity: 0;
      pointer-events: none;
    }
  }
</style>
