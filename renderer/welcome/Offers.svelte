<script lang="ts">
  import { app } from '../state/app.svelte';
  import { attempt } from '../state/toast.svelte';

  const FIRST_SHOWN = 20;

  interface Props {
    title: string;
    /** Repositories that the app has offered to add. */
    roots: string[];
  }
  const { title, roots }: Props = $props();
  const t = $derived(app.text.firstRun);
  let showsAll = $state(false);
  const shown = $derived(showsAll ? roots : roots.slice(0, FIRST_SHOWN));

  const add = (path: string) => attempt('shell.add-offered', { path });

  async function createLedger(path: string): Promise<void> {
    const added = await add(path);
    if (added.ok) await attempt('init', { root: added.value, language: app.state.language });
  }
</script>

{#if roots.length > 0}
  <div class="stack">
    <h3>{title}</h3>
    <ul class="rows">
      {#each shown as root (root)}
        {const path = $derived(app.shortPath(root))}
        {const repo = $derived(app.repo(root))}
        <li class="line">
          <!-- A long path loses its start, since its end names the repository. -->
          <span class="clip path" title={root}><bdi>{path}</bdi></span>
          <span class="line choices">
            {#if repo?.status === 'ready'}
              <span class="meta">✓ {t.hasLedger}</span>
            {:else}
              {#if repo}
                <span class="meta">{t.added}</span>
              {:else}
                <button class="button" aria-label="{app.text.add} {path}" onclick={() => add(root)}>
                  {app.text.add}
                </button>
              {/if}
              <button class="button" aria-label="{app.text.createLedger} {path}" onclick={() => createLedger(root)}>
                {app.text.createLedger}
              </button>
            {/if}
          </span>
        </li>
      {/each}
      {#if shown.length < roots.length}
        <li>
          <button class="link" onclick={() => (showsAll = true)}>{t.showMore(roots.length - shown.length)}</button>
        </li>
      {/if}
    </ul>
    <p class="meta">{t.ledgerHint}</p>
  </div>
{/if}

<style>
  .path {
    flex: 1;
    direction: rtl;
    text-align: left;
  }
  .choices {
    flex: none;
    height: 26px;
  }
  @media (width < 340px) {
    li {
      flex-wrap: wrap;
      justify-content: end;
      gap: 2px;
    }
    .path {
      flex-basis: 100%;
    }
  }
</style>
