<script lang="ts">
  import type { Conflict } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';

  interface Props {
    conflict: Conflict;
    onopen: () => unknown;
  }
  const { conflict, onopen }: Props = $props();
  const t = $derived(app.text);
  const place = $derived(`${conflict.file}:${conflict.line}`);
</script>

<div class="stack conflict" role="group" aria-label={place}>
  <div class="line">
    <code class="grow clip" title={place}>{place}</code>
    <button class="button" onclick={onopen}>{t.openAtLine}</button>
  </div>
  {#each conflict.sides as { label, lines, omitted }, index (index)}
    <figure>
      <figcaption class="meta">{app.word(label)}</figcaption>
      {#if lines.length > 0}<pre>{lines.join('\n')}</pre>{:else}<p class="muted">{t.emptySide}</p>{/if}
      {#if omitted > 0}<p class="meta">{t.omitted(omitted)}</p>{/if}
    </figure>
  {/each}
  <p class="muted">{app.word(conflict.advice)}</p>
</div>

<style>
  .conflict {
    gap: 6px;
  }
  figure {
    margin: 0;
    padding: 4px 8px;
    border-left: 2px solid var(--warn);
    background: color-mix(in srgb, var(--warn) 8%, var(--raised));
  }
  figcaption {
    white-space: normal;
  }
  pre {
    font-size: 11px;
    white-space: pre-wrap;
  }
</style>
