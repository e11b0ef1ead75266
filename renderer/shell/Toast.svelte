<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { toast } from '../state/toast.svelte';

  /** Beside Undo there is room for one line. */
  const textClass = $derived(toast.current?.undo ? 'clip' : 'prose');
</script>

<!-- It takes its room from the part of the pane that scrolls, and so covers nothing. -->
<div class="place" role="status">
  {#if toast.current}
    <div class="toast line">
      <p class={['grow', toast.current.isFailure ? 'failure' : textClass]}>{toast.current.message}</p>
      {#if toast.current.undo}<button
          class="link decisive"
          data-subject={toast.current.message}
          onclick={() => toast.undo()}
        >
          {app.text.undo}
        </button>{/if}
      <IconButton icon={X} label={app.text.dismiss} onclick={() => toast.dismiss()} />
    </div>
  {/if}
</div>

<style>
  .place {
    flex: none;
  }
  .toast {
    gap: 8px;
    padding: 2px 6px 2px var(--gutter);
    border-top: 1px solid var(--line);
    background: var(--selected);
    font-size: 12px;
  }
  p {
    max-height: 24vh;
  }
  p:not(.clip) {
    overflow-y: auto;
  }
  .link {
    flex: none;
    height: 24px;
  }
</style>
