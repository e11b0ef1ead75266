<script lang="ts" module>
  import MarkdownIt from 'markdown-it';

  // Raw HTML and images stay text, and only web links become links.
  const markdown = new MarkdownIt({ html: false }).disable('image');
  markdown.validateLink = (url) => /^https?:\/\//i.test(url);
  // The page has its own outline, which headings in somebody's text must not join.
  markdown.renderer.rules.heading_open = () => '<p><strong>';
  markdown.renderer.rules.heading_close = () => '</strong></p>';

  /** Parsing more than this would freeze the panel, so longer text is shown as it is. */
  const MAX_CHARACTERS = 100_000;
</script>

<script lang="ts">
  import { attempt } from '../state/toast.svelte';

  interface Props {
    text: string;
  }
  const { text }: Props = $props();

  function follow(event: MouseEvent): void {
    const link = (event.target as HTMLElement).closest('a');
    if (!link) return;
    event.preventDefault();
    void attempt('shell.link', { url: link.href });
  }
</script>

<div class="markdown prose" role="presentation" onclick={follow}>
  {#if text.length > MAX_CHARACTERS}
    <pre>{text.slice(0, MAX_CHARACTERS)}…</pre>
  {:else}
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- markdown-it escapes all that it did not write -->
    {@html markdown.render(text)}
  {/if}
</div>

<style>
  .markdown :global {
    > * + *,
    li > * + * {
      margin-top: 6px;
    }
    ul,
    ol {
      padding-left: 18px;
      list-style: revert;
    }
    a {
      color: var(--accent);
      cursor: pointer;
    }
    strong {
      font-weight: 600;
    }
    code {
      padding: 1px 4px;
      border-radius: 4px;
      background: var(--hover);
    }
    pre {
      padding: 6px 8px;
      border-radius: var(--radius);
      background: var(--sunken);
      white-space: pre-wrap;
    }
    pre code {
      padding: 0;
      background: none;
    }
    blockquote {
      padding-left: 8px;
      border-left: 2px solid var(--edge);
      color: var(--muted);
    }
    table {
      border-collapse: collapse;
      font-size: 12px;
    }
    th,
    td {
      padding: 2px 6px;
      border: 1px solid var(--line);
      text-align: start;
    }
    hr {
      border: 0;
      border-top: 1px solid var(--line);
    }
  }
</style>
