<script lang="ts" module>
  import MarkdownIt from 'markdown-it';

  // A tracker's titles are plain text, in which stars and underscores must stay, so emphasis is not read.
  const markdown = new MarkdownIt('zero').enable(['backticks', 'link']);
  // The text is inside a button, so a link is only its words.
  markdown.renderer.rules.link_open = () => '';
  markdown.renderer.rules.link_close = () => '';

  /** Longer text is shown as it is, so that a list of it cannot freeze the panel. */
  const MAX_CHARACTERS = 2000;
</script>

<script lang="ts">
  /** An item's title, or one of its criteria. */
  interface Props {
    text: string;
  }
  const { text }: Props = $props();
</script>

<span>
  <!-- eslint-disable-next-line svelte/no-at-html-tags -- markdown-it escapes all that it did not write -->
  {#if text.length > MAX_CHARACTERS}{text}{:else}{@html markdown.renderInline(text)}{/if}
</span>
