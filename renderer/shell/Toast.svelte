<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { toast } from '../state/toast.svelte';

  /** Beside Undo there is room for one line. */
  const textClass = $derived(toast.current?.undo ? 'clip' : 'prose');
</script>

<div class={['place', { raised: nav.detail }]} role="status">
  {#if toast.current}
    <div class="toast overlay line">
      <p class={toast.current.isFailure ? 'failure' : textClass}>{toast.current.message}</p>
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
    position: fixed;
    inset: auto var(--gutter) 38px;
    z-index: 2;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .raised {
    bottom: min(92px, 40vh);
  }
  .toast {
    gap: 8px;
    padding: 3px 3px 3px 12px;
    border-radius: 8px;
    background: var(--raised);
    box-shadow: var(--shadow);
    font-size: 12px;
    pointer-events: auto;
    animation: arrive 120ms ease-out;
  }
  .link {
    flex: none;
    height: 24px;
  }
</style>
