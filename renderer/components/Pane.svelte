<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import { app } from '../state/app.svelte';
  import Empty from './Empty.svelte';

  interface Props {
    /** The pane's own way back goes with its content, so one is offered in its place. */
    onback?: () => unknown;
    children: Snippet;
  }
  const { onback, children }: Props = $props();
  const t = $derived(app.text);
</script>

<!-- An error in drawing one pane leaves the rest of the panel working. -->
<svelte:boundary onerror={(error) => console.error(error)}>
  {@render children()}
  <!-- eslint-disable-next-line @typescript-eslint/no-unused-vars -- Svelte passes the error first -->
  {#snippet failed(_error, reset)}
    <Empty icon={TriangleAlert} title={t.paneFailed} body={t.paneFailedBody}>
      {#if onback}<button class="button" onclick={onback}>{t.back}</button>{/if}
      <button class="button primary" onclick={reset}>{t.tryAgain}</button>
    </Empty>
  {/snippet}
</svelte:boundary>
