<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';

  interface Props {
    title: string;
    count: number;
    isFolded: boolean;
    ontoggle: () => void;
  }
  const { title, count, isFolded, ontoggle }: Props = $props();
</script>

<h2>
  <button class="line" aria-expanded={!isFolded} onclick={ontoggle}>
    <span class={['chevron line', { folded: isFolded }]}><ChevronDown size={14} /></span>
    <span class="clip">{title}</span>
    <span class="count">{count}</span>
  </button>
</h2>

<style>
  h2 {
    padding: 6px 6px 0;
  }
  button {
    gap: 8px;
    width: 100%;
    height: 24px;
    padding: 0 6px;
    border-radius: var(--radius);
    color: var(--muted);
    font-size: 11.5px;
  }
  button:hover {
    color: var(--text);
  }
  .chevron {
    transition: rotate 100ms;
  }
  .folded {
    rotate: -90deg;
  }
  .count {
    margin-left: -2px;
    font-weight: 400;
  }
</style>
