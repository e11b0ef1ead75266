<script lang="ts">
  import type { Repair } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';

  const SHOWN = 150;

  interface Props {
    changes: Repair[];
    none: string;
  }
  const { changes, none }: Props = $props();
</script>

{#each changes.slice(0, SHOWN) as { file, reason, removed, added } (file)}
  <p><code>{app.shortPath(file)}</code> <span class="muted">{app.word(reason)}</span></p>
  <div>
    {#each removed.slice(0, SHOWN) as line, index (index)}<pre class="removed">{line}</pre>{/each}
    {#each added.slice(0, SHOWN) as line, index (index)}<pre class="added">{line}</pre>{/each}
    {#if Math.max(removed.length, added.length) > SHOWN}<p class="meta">
        {app.text.omitted(Math.max(0, removed.length - SHOWN) + Math.max(0, added.length - SHOWN))}
      </p>{/if}
  </div>
{:else}
  <p class="muted">{none}</p>
{/each}

<style>
  pre {
    padding: 0 6px 0 20px;
    background: color-mix(in srgb, var(--tone) 10%, var(--raised));
    font-size: 11px;
    text-indent: -14px;
    white-space: pre-wrap;
  }
  pre::before {
    display: inline-block;
    width: 14px;
    color: var(--tone);
    text-indent: 0;
  }
  .removed {
    --tone: var(--blocked);
  }
  .removed::before {
    content: '−';
  }
  .added {
    --tone: var(--good);
  }
  .added::before {
    content: '+';
  }
</style>
