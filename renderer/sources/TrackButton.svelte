<script lang="ts">
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { attempt, toast } from '../state/toast.svelte';

  interface Props {
    root: string;
    path: string;
    /** An item's id. Without it, the whole plan is tracked. */
    item?: string;
    title: string;
    /** The task that tracks it already, which the button then opens. */
    slug?: string;
    label?: string;
  }
  const { root, path, item, title, slug, label }: Props = $props();
  const t = $derived(app.text.sources);
  const action = $derived(label ?? t.track);

  async function track(): Promise<void> {
    // The row may be gone by the time of the reply.
    const tracked = title;
    const reply = await attempt('source.track', { root, path, id: item });
    if (reply.ok) toast.show(t.nowTracked(tracked, reply.value.lostDependencies.length));
  }
</script>

{#if slug}
  <button class="tracked" aria-label="{t.tracked}: {title}" onclick={() => nav.openTask({ root, repo: root, slug })}>
    {t.tracked}
  </button>
{:else}
  <button class="link decisive" data-subject="{root} {path} {item}" aria-label="{action}: {title}" onclick={track}>
    {action}
  </button>
{/if}

<style>
  button {
    flex: none;
    height: 26px;
    padding: 0 6px;
    font-size: 12px;
  }
  .tracked {
    color: var(--muted);
  }
  .tracked:hover {
    text-decoration: underline;
  }
</style>
