<script lang="ts">
  import { app } from '../state/app.svelte';

  interface Props {
    done: number;
    total: number;
  }
  const { done, total }: Props = $props();
  const words = $derived(app.text.sources.progress(done, total));
</script>

{#if total > 0}
  <span class="meta line" role="img" aria-label={words} title={words}>
    {done}/{total}
    <span class="track"><span class={{ full: done === total }} style:width="{(100 * done) / total}%"></span></span>
  </span>
{/if}

<style>
  .track {
    display: flex;
    width: 32px;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--line);
  }
  .track > span {
    background: var(--accent);
  }
  .track > .full {
    background: var(--good);
  }
  @media (width < 320px) {
    .track {
      display: none;
    }
  }
</style>
