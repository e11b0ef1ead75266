<script lang="ts">
  import type { Snippet } from 'svelte';
  import { dialogs } from '../state/dialogs.svelte';

  interface Props {
    title: string;
    isBare?: boolean;
    children: Snippet;
  }
  const { title, isBare = false, children }: Props = $props();

  const shown = dialogs.current;

  /** The event comes a frame after the closing, by when a quick key may have opened another dialog. */
  function closed(): void {
    if (dialogs.current === shown) dialogs.dismiss();
  }

  function open(dialog: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => opener?.focus({ preventScroll: true });
  }
</script>

<dialog class={{ padded: !isBare }} aria-label={title} closedby="any" {@attach open} onclose={closed}>
  {#if !isBare}<h2>{title}</h2>{/if}
  {@render children()}
</dialog>

<style>
  dialog {
    --surface: var(--raised);
    display: flex;
    flex-direction: column;
    width: min(480px, 100vw - 20px);
    max-width: none;
    max-height: min(520px, 100vh - 20px - 6vh);
    margin: 8vh auto auto;
    padding: 0;
    border: 0;
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
    animation: arrive 90ms ease-out;
    -webkit-app-region: no-drag;
  }
  dialog::backdrop {
    background: light-dark(#1b1c211f, #00000066);
  }
  .padded {
    gap: 10px;
    padding: var(--gutter);
  }
</style>
