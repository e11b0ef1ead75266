<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../components/IconButton.svelte';
  import { matching } from '../components/option';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { isComposing, keyName } from '../state/keys.svelte';
  import { ledgers } from '../state/rows.svelte';

  const MOST_OFFERED = 5;

  interface Props {
    repo: string;
    /** The task that waits, if it exists yet. */
    own?: string;
    /** One to a line. */
    slugs: string;
    onchange: (slugs: string) => void;
  }
  const { repo, own, slugs, onchange }: Props = $props();
  const t = $derived(app.text.editing);

  $effect(() => ledgers.keepLoaded(repo));
  const tasks = $derived(ledgers.get(repo)?.tasks ?? []);
  const chosen = $derived([...new Set(slugs.split('\n').filter(Boolean))]);
  let typed = $state('');
  let field = $state<HTMLInputElement>();
  let isChoosing = $state(false);

  const offered = $derived.by(() => {
    if (!isChoosing && !typed) return [];
    const options = tasks
      .filter(({ slug }) => slug !== own && !chosen.includes(slug))
      .map(({ slug, label, state }) => ({ label, detail: slug, icon: state, run: () => choose([...chosen, slug]) }));
    return matching(options, typed).slice(0, MOST_OFFERED);
  });

  function choose(next: string[]): void {
    onchange(next.join('\n'));
    typed = '';
    isChoosing = false;
    field?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'ArrowDown') isChoosing = true;
    if (keyName(event) === 'Enter') offered[0]?.run();
  }
</script>

<div class="stack predecessors">
  {#each chosen as slug (slug)}
    {const label = $derived(tasks.find((task) => task.slug === slug)?.label ?? slug)}
    <div class="line chosen">
      <span class="clip grow">{label}</span>
      <IconButton
        icon={X}
        label={t.stopWaiting(label)}
        onclick={() => choose(chosen.filter((each) => each !== slug))}
      />
    </div>
  {/each}
  <input
    bind:this={field}
    bind:value={typed}
    aria-label={t.parts.depends_on}
    placeholder={t.findTask}
    onclick={() => (isChoosing = true)}
    {onkeydown}
  />
  {#each offered as { label, icon, run }, index (index)}
    <button class="line offer" onclick={run}>
      {#if typeof icon === 'string'}<StateIcon mark={icon} />{/if}<span class="clip">{label}</span>
    </button>
  {:else}
    {#if typed}<p class="meta" role="status">{app.text.noMatches}</p>{/if}
  {/each}
</div>

<style>
  .predecessors {
    flex: auto;
    gap: 3px;
  }
  input {
    width: 100%;
  }
  .chosen,
  .offer {
    height: 28px;
    padding-left: 8px;
    border-radius: var(--radius);
  }
  .chosen,
  .offer:hover {
    background: var(--selected);
  }
</style>
