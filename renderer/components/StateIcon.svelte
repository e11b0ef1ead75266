<script lang="ts">
  import type { Mark } from './mark';

  /** Each open state has a colour of its own name. */
  const COLOURS: Partial<Record<Mark, string>> = { completed: 'good', dropped: 'muted', missing: 'muted' };

  interface Props {
    mark: Mark;
    size?: number;
    /** Red is for what needs the owner, so a task that is blocked on anything else has a quiet colour. */
    needsOwner?: boolean;
  }
  const { mark, size = 14, needsOwner = false }: Props = $props();
  const colour = $derived(mark === 'blocked' && !needsOwner ? 'held' : (COLOURS[mark] ?? mark));
</script>

<svg width={size} height={size} viewBox="0 0 14 14" aria-hidden="true" style:color="var(--{colour})">
  {#if mark === 'review'}
    <rect x="2.6" y="2.6" width="8.8" height="8.8" rx="1.6" transform="rotate(45 7 7)" class="solid" />
  {:else if mark === 'blocked'}
    <rect x="1.5" y="1.5" width="11" height="11" rx="2.5" class="solid" />
    <path d="M4.6 7h4.8" class="cut" />
  {:else if mark === 'completed'}
    <circle cx="7" cy="7" r="6" class="solid" />
    <path d="m4.4 7.2 1.8 1.8 3.4-3.8" class="cut" />
  {:else}
    <circle cx="7" cy="7" r="5.25" stroke-dasharray={mark === 'missing' ? '1 3' : undefined} />
    {#if mark === 'doing'}<path d="M7 3.6a3.4 3.4 0 0 1 0 6.8z" class="solid" />{/if}
    {#if mark === 'dropped'}<path d="m4 10 6-6" />{/if}
  {/if}
</svg>

<style>
  svg {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .solid {
    fill: currentColor;
    stroke: none;
  }
  .cut {
    stroke: var(--surface);
  }
</style>
