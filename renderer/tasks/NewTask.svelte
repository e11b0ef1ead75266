<script lang="ts">
  import type { Failure } from '../../main/desktop/panel-types';
  import { parseBrief } from '../../main/ledger/format/brief';
  import { PRIORITIES, priorityNamed } from '../../main/ledger/priority';
  import { call, failureIn } from '../api';
  import Dialog from '../components/Dialog.svelte';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { isComposing, keyName } from '../state/keys.svelte';
  import { toast } from '../state/toast.svelte';
  import Predecessors from './Predecessors.svelte';

  interface Props {
    root: string;
    name: string;
    ondone: () => void;
  }
  const { root, name, ondone }: Props = $props();
  const t = $derived(app.text);

  const keys = $derived({ brief: `add\n${root}`, priority: `add-priority\n${root}`, slugs: `add-after\n${root}` });
  const brief = $derived(drafts.get(keys.brief));
  const priority = $derived(priorityNamed(drafts.get(keys.priority)) ?? 'normal');
  const slugs = $derived(drafts.get(keys.slugs));
  const parsed = $derived(parseBrief(brief));
  let failure = $state.raw<Failure>();
  let isBusy = $state(false);

  async function add(): Promise<void> {
    if (isBusy || !brief.trim()) return;
    const clears = Object.values(keys).map((key) => drafts.sending(key));
    isBusy = true;
    const reply = await call('brief.add', { root, brief, priority, depends_on: slugs ? slugs.split('\n') : undefined });
    isBusy = false;
    failure = failureIn(reply);
    if (!reply.ok) return;
    for (const clear of clears) clear();
    toast.show(app.text.added(reply.value.slug));
    ondone();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (keyName(event) !== 'mod+Enter' || isComposing(event)) return;
    event.preventDefault();
    void add();
  }

  function caretToEnd(field: HTMLTextAreaElement): void {
    field.setSelectionRange(field.value.length, field.value.length);
  }
</script>

<Dialog title={t.newTaskIn(name)}>
  <div class="stack fields" role="presentation" {onkeydown}>
    <textarea
      aria-label={t.newTaskIn(name)}
      placeholder={t.newTaskHint}
      value={brief}
      oninput={(event) => drafts.set(keys.brief, event.currentTarget.value)}
      {@attach caretToEnd}></textarea>
    <div class="line beside">
      <select
        aria-label={t.editing.priority}
        value={priority}
        onchange={(event) => drafts.set(keys.priority, event.currentTarget.value)}
      >
        {#each PRIORITIES as each (each)}<option value={each}>{t.priorities[each]}</option>{/each}
      </select>
      <Predecessors repo={root} {slugs} onchange={(chosen) => drafts.set(keys.slugs, chosen)} />
    </div>
  </div>
  {#if failure}<p class="failure" role="alert">{app.explain(failure.reason)}</p>{/if}
  <div class="line actions">
    <span class="meta clip grow">
      {parsed.title ? t.editing.understood(parsed.goal !== '', parsed.criteria.length) : t.editing.addKey(app.modifier)}
    </span>
    <button class="button" onclick={() => dialogs.dismiss()}>{t.cancel}</button>
    <button
      class="button primary"
      title="{app.modifier}Enter"
      disabled={!brief.trim()}
      aria-busy={isBusy}
      onclick={add}
    >
      {t.add}
    </button>
  </div>
</Dialog>

<style>
  .fields {
    min-height: 0;
    overflow-y: auto;
  }
  textarea {
    flex: none;
    min-height: min(110px, 22vh);
    max-height: 42vh;
  }
  .beside {
    align-items: start;
  }
  select {
    flex: none;
    height: 29px;
  }
  .actions {
    flex: none;
  }
  @media (height < 320px) {
    /* The fields need the heading's room. */
    :global(h2):has(+ .fields) {
      display: none;
    }
    textarea {
      max-height: 22vh;
    }
  }
</style>
