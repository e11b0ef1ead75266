<script lang="ts">
  import type { Answer, Collision } from '../../main/desktop/panel-types';
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';

  interface Props {
    collision: Collision;
    /** How many more there are after this one. */
    others: number;
    onkeep: (keep: Answer['keep']) => unknown;
  }
  const { collision, others, onkeep }: Props = $props();
  const t = $derived(app.text.memory);
  const hasBoth = $derived(collision.mine.length > 0 && collision.theirs.length > 0);
</script>

{#snippet side(title: string, lines: string[], action: string, keep: Answer['keep'])}
  <div role="group" aria-label={title}>
    <div class="line">
      <h3 class="grow">{title}</h3>
      <button class="button" onclick={() => onkeep(keep)}>{action}</button>
    </div>
    {#if lines.length > 0}<pre class="prose">{lines.join('\n')}</pre>{:else}<p class="muted">{t.deleted}</p>{/if}
  </div>
{/snippet}

<Banner message={t.collision(others)} />
<div class="stack sides">
  {@render side(t.mine, collision.mine, t.keepMine, 'mine')}
  {@render side(t.theirs, collision.theirs, t.keepTheirs, 'theirs')}
  {#if hasBoth}<button class="button both" onclick={() => onkeep('both')}>{t.keepBoth}</button>{/if}
</div>

<style>
  .sides {
    flex: none;
    max-height: 55%;
    overflow: auto;
    padding: 8px var(--gutter);
    border-bottom: 1px solid var(--line);
    font-size: 12px;
  }
  pre {
    margin-top: 4px;
    padding: 6px 8px;
    border-radius: var(--radius);
    background: var(--sunken);
    white-space: pre-wrap;
  }
  .both {
    flex: none;
    align-self: end;
  }
</style>
