<script lang="ts">
  import type { Snippet } from 'svelte';
  import { app } from '../state/app.svelte';
  import { useKeys } from '../state/keys.svelte';

  interface Props {
    title: string;
    body?: string;
    /** What Enter does. */
    action: { label: string; run: () => unknown; isDisabled?: boolean };
    onskip?: () => unknown;
    children: Snippet;
  }
  const { title, body, action, onskip, children }: Props = $props();

  useKeys(() => ({
    Enter: ({ target }) => {
      // A button that has the focus keeps the key.
      if (action.isDisabled || (target as HTMLElement).closest('button, .detail')) return false;
      return action.run();
    },
  }));
</script>

<div class="scroll">
  <div class="stack sheet">
    <div class="stack lead" aria-live="polite">
      <h2>{title}</h2>
      {#if body}<p class="muted">{body}</p>{/if}
    </div>
    {@render children()}
  </div>
</div>
<div class="line foot">
  {#if onskip}<button class="muted skip" onclick={onskip}>{app.text.firstRun.skip}</button>{/if}
  <button class="button primary" disabled={action.isDisabled} onclick={action.run}>
    {action.label}<span aria-hidden="true">↵</span>
  </button>
</div>

<style>
  .sheet {
    gap: 14px;
    max-width: 480px;
    margin: 0 auto;
    padding: 16px;
    animation: arrive 160ms ease-out;
  }
  .lead {
    gap: 3px;
  }
  h2 {
    font-size: 17px;
    letter-spacing: -0.01em;
  }
  .sheet :global(h3) {
    color: var(--muted);
    font-size: 11.5px;
    font-weight: 500;
  }
  /* A card of rows, with a line between them. */
  .sheet :global(.rows) {
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--sunken);
  }
  .sheet :global(.rows > *) {
    padding: 6px 10px;
  }
  .sheet :global(.rows > * + *) {
    border-top: 1px solid var(--line);
  }
  .foot {
    flex: none;
    justify-content: end;
    height: 44px;
    padding: 0 max(16px, 50% - 224px);
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
  .skip {
    height: 26px;
    padding: 0 10px;
    font-size: 12px;
  }
  .skip:hover {
    color: var(--text);
  }
  @media (height < 320px) or (width < 300px) {
    .sheet {
      gap: 6px;
      padding: 2px var(--gutter) 8px;
    }
    h2 {
      font-size: 13px;
    }
    .foot {
      height: 32px;
    }
  }
  @media (height < 240px) {
    .lead p {
      display: none;
    }
  }
</style>
