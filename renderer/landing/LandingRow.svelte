<script lang="ts">
  import GitMerge from '@lucide/svelte/icons/git-merge';
  import GitPullRequestDraft from '@lucide/svelte/icons/git-pull-request-draft';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../components/IconButton.svelte';
  import Row from '../components/Row.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { askToLand, dismissLanding, removeWorktree } from './landing-commands';
  import type { LandingItem } from './landing-items.svelte';

  interface Props {
    item: LandingItem;
  }
  const { item }: Props = $props();
  const t = $derived(app.text.landing);
  const row = $derived(item.row);
  const removable = $derived('worktree' in row ? row : undefined);
  const action = $derived(removable ? t.remove : t.ask);
  const detail = $derived.by(() => {
    if (removable) return t.isClean;
    return row.asked ? t.askedTo(row.asked.request) : row.branch;
  });
</script>

<Row label={row.label} onclick={() => nav.openTask(row)}>
  {#snippet icon()}
    {#if removable}
      <GitMerge size={14} color="var(--good)" aria-hidden="true" />
    {:else}
      <GitPullRequestDraft size={14} color="var(--muted)" aria-hidden="true" />
    {/if}
  {/snippet}
  {#snippet aside()}<span class="meta">{app.age(row.landedAt ?? row.acceptedAt)}</span>{/snippet}
  {#snippet below()}
    <span class="name clip">{app.repo(row.repo)?.name ?? row.name}</span>
    <span class="clip grow" title={detail}>{detail}</span>
  {/snippet}
  {#snippet actions()}
    <button
      class="button decisive"
      data-subject={item.key}
      aria-label="{action} {row.label}"
      onclick={() => (removable ? removeWorktree(removable) : askToLand(row))}
    >
      {action}
    </button>
    <IconButton icon={X} label="{removable ? t.keep : t.dismiss}: {row.label}" onclick={() => dismissLanding(row)} />
  {/snippet}
</Row>
