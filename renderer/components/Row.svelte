<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Failure } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';

  interface Props {
    label: string;
    onclick: () => unknown;
    icon: Snippet;
    /** After the label, on the line below it, and outside the row's own button. */
    aside?: Snippet;
    below?: Snippet;
    actions?: Snippet;
    failure?: Failure;
  }
  const { label, onclick, icon, aside, below, actions, failure }: Props = $props();
</script>

<div class="row line">
  <button class="main grow" {onclick}>
    <span class="glyph">{@render icon()}</span>
    <span class="grow">
      <span class="line"><span class="label clip grow" title={label}>{label}</span>{@render aside?.()}</span>
      {#if below}<span class="below line">{@render below()}</span>{/if}
    </span>
  </button>
  {@render actions?.()}
</div>
{#if failure}<p class="failure" role="alert">{app.explain(failure.reason)}</p>{/if}

<style>
  .row {
    margin: 0 6px;
    padding-right: 6px;
    border-radius: var(--radius);
    background: var(--row, none);
  }
  .row:hover {
    background: var(--row, var(--hover));
  }
  .row:has(.main:focus-visible) {
    background: var(--selected);
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }
  .main {
    display: flex;
    gap: 8px;
    padding: 5px 0 5px 6px;
    outline: none;
  }
  .label {
    font-weight: 450;
  }
  .below {
    color: var(--muted);
    font-size: 12px;
  }
  .below:not(:has(*)) {
    display: none;
  }
  .failure {
    padding: 0 var(--gutter) 4px 34px;
  }
  .row :global(.name) {
    flex: none;
    max-width: 45%;
    color: var(--text);
  }
  .row :global(.decisive) {
    height: 24px;
    margin-left: 2px;
    padding: 0 8px;
    color: var(--accent);
  }
</style>
