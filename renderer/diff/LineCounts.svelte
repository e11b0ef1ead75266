<script lang="ts">
  import type { Size } from '../../main/review/types';

  interface Props {
    size: Size | undefined;
  }
  const { size }: Props = $props();
</script>

{#if size?.added}<span class="meta more">+{size.added}</span>{/if}
{#if size?.removed}<span class="meta fewer">−{size.removed}</span>{/if}

<style>
  .more {
    color: var(--good);
  }
  .fewer {
    color: var(--blocked);
  }
</style>
