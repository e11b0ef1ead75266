<script lang="ts">
  import type { DiffLine } from '../../main/desktop/panel-types';

  const MAX_HIGHLIGHTED_CHARACTERS = 100_000;
  const SIGNS = { added: '+', removed: '−', same: '', hunk: '' };

  interface Props {
    lines: DiffLine[];
    path: string;
  }
  const { lines, path }: Props = $props();

  let tools = $state.raw<typeof import('./highlight')>();
  void import('./highlight').then((loaded) => (tools = loaded));
  const html = $derived.by(() => {
    const texts = lines.map(({ kind, text }) => (kind === 'hunk' ? '' : text));
    return texts.join('').length > MAX_HIGHLIGHTED_CHARACTERS ? undefined : tools?.highlightLines(texts, path);
  });
</script>

<!-- eslint-disable svelte/no-at-html-tags -- highlight.js escapes the text -->
<div class="diff">
  {#each lines as { kind, number, text }, index (index)}
    <div class="code {kind}">
      <span class="number">{number}</span><span class="sign">{SIGNS[kind]}</span>
      <span class="prose grow">
        {#if html?.[index] && kind !== 'hunk'}{@html html[index]}{:else}{text}{/if}
      </span>
    </div>
  {/each}
</div>

<style>
  .diff {
    border-top: 1px solid var(--line);
    font: 11px/17px var(--mono);
    tab-size: 2;
  }
  .code {
    display: flex;
    padding-right: 6px;
    content-visibility: auto;
    contain-intrinsic-size: auto 17px;
  }
  .prose {
    white-space: pre-wrap;
  }
  .number {
    flex: none;
    width: 32px;
    color: var(--muted);
    text-align: end;
  }
  .sign {
    flex: none;
    width: 16px;
    text-align: center;
  }
  .added {
    background: color-mix(in srgb, var(--good) 10%, var(--surface));
  }
  .removed {
    background: color-mix(in srgb, var(--blocked) 9%, var(--surface));
  }
  .hunk {
    background: var(--sunken);
    color: var(--muted);
  }
  .diff :global {
    .hljs-keyword,
    .hljs-literal,
    .hljs-selector-tag,
    .hljs-name {
      color: var(--review);
    }
    .hljs-string,
    .hljs-regexp {
      color: var(--good);
    }
    .hljs-number,
    .hljs-built_in,
    .hljs-type {
      color: var(--warn);
    }
    .hljs-title,
    .hljs-attr,
    .hljs-attribute,
    .hljs-section {
      color: light-dark(#1555c0, #7fb2ff);
    }
    .hljs-comment,
    .hljs-meta {
      color: var(--muted);
    }
  }
</style>
