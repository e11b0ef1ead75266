<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import type { Changes, Scope } from '../../main/review/types';
  import Segments from '../components/Segments.svelte';
  import { app } from '../state/app.svelte';

  /** More commits than this start folded. */
  const FEW_COMMITS = 2;

  interface Props {
    changes: Changes;
    onscope: (scope: Scope) => void;
  }
  const { changes, onscope }: Props = $props();
  const t = $derived(app.text.diff);
</script>

{#snippet commits()}
  {#each changes.commits as { hash, subject, author, at } (hash)}
    <div class="line commit" title="{subject} — {author}">
      <GitCommit size={14} color="var(--muted)" /><span class="clip grow">{subject}</span>
      <code class="meta">{hash.slice(0, 7)}</code><span class="meta">{app.age(at)}</span>
    </div>
  {/each}
{/snippet}

<!-- What to know before reading the files: which changes these are, and where they come from. -->
{#if changes.reviewedRound !== undefined}
  <div class="line">
    <Segments label={t.scope} choices={t.scopes} value={changes.scope} onchange={onscope} /><kbd>B</kbd>
  </div>
{/if}
{#if changes.source !== 'checkout'}<p class="meta">{t.sources[changes.source]}</p>{/if}
{#if !changes.isAttributed && changes.files.length > 0}<p class="meta">{t.unattributed}</p>{/if}
{#if changes.commits.length > FEW_COMMITS}
  <details>
    <summary class="meta">{t.commits(changes.commits.length)}</summary>
    {@render commits()}
  </details>
{:else}
  {@render commits()}
{/if}
{#if changes.files.length === 0}<p class="muted">{t.none[changes.scope]}</p>{/if}

<style>
  .commit {
    font-size: 12.5px;
  }
</style>
