<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    subtitle?: string;
    /** Is given the heading, to show it with controls or something else in its place. */
    heading?: Snippet<[Snippet]>;
    facts?: Snippet;
    children: Snippet;
  }
  const { title, subtitle, heading, facts, children }: Props = $props();
</script>

{#snippet words()}
  <h2 class="prose">{title}</h2>
  {#if subtitle}<p class="muted prose">{subtitle}</p>{/if}
{/snippet}

<!-- It takes the focus, so that the arrow keys scroll it. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<article class="scroll stack" aria-label={title} tabindex="0" {@attach (node) => node.focus({ preventScroll: true })}>
  <div class="stack">
    {#if heading}{@render heading(words)}{:else}{@render words()}{/if}
    {#if facts}<div class="line facts">{@render facts()}</div>{/if}
  </div>
  {@render children()}
</article>

<style>
  article {
    position: relative;
    gap: 16px;
    padding: var(--gutter) 14px 20px;
    outline: none;
  }
  h2 {
    font-size: 15.5px;
    line-height: 1.3;
    letter-spacing: -0.01em;
  }
  .facts {
    flex-wrap: wrap;
    gap: 6px 8px;
  }
</style>
