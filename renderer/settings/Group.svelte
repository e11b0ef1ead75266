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
  .group :global(.button) {
    max-width: 100%;
    height: auto;
    min-height: 26px;
    white-space: normal;
  }
  /* Side by side, a label and its controls would be squeezed into each other. */
  @media (width < 320px) {
    .group :global(.line) {
      flex-wrap: wrap;
      row-gap: 2px;
    }
    .group :global(.line > .grow) {
      flex: 1 1 56px;
    }
  }
  .group > :global(* + *) {
    border-top: 1px solid var(--line);
  }
  .group > :global(*) {
    padding: 5px 10px;
  }
</style>
