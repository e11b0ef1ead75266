<script lang="ts">
  import type { Snippet } from 'svelte';
  import Section from '../components/Section.svelte';

  interface Props {
    title: string;
    children: Snippet;
  }
  const { title, children }: Props = $props();
</script>

<Section {title}><div class="group">{@render children()}</div></Section>

<style>
  .group {
    border: 1px solid var(--line);
    border-radius: 8px;
    font-size: 12.5px;
  }
  .group > :global(* + *) {
    border-top: 1px solid var(--line);
  }
  .group > :global(*) {
    padding: 5px 10px;
  }
</style>
