<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Failure } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    /** Without it there is nothing to confirm. */
    action: string | undefined;
    failure: Failure | undefined;
    onconfirm: () => unknown;
    children: Snippet;
  }
  const { title, action, failure, onconfirm, children }: Props = $props();
</script>

<Dialog {title}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="stack report prose" role="group" aria-label={title} tabindex="0">{@render children()}</div>
  {#if failure}<p class="failure" role="alert">{app.explain(failure.reason)}</p>{/if}
  <div class="line end">
    <button class="button" onclick={() => dialogs.dismiss()}>{action ? app.text.cancel : app.text.close}</button>
    {#if action}<button class="button primary" onclick={onconfirm}>{action}</button>{/if}
  </div>
</Dialog>

<style>
  .report {
    gap: 12px;
    overflow-y: auto;
    outline: none;
    font-size: 12px;
  }
  .end {
    justify-content: end;
  }
</style>
