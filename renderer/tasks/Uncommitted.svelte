<script lang="ts">
  import type { Output } from '../api';
  import Banner from '../components/Banner.svelte';
  import { app } from '../state/app.svelte';
  import { commitLedger } from './commit-ledger';

  interface Props {
    signoffs: Output<'panel.uncommitted'>;
    oncommitted: () => unknown;
  }
  const { signoffs, oncommitted }: Props = $props();
  // A commit is made in one checkout, so they are offered one after the other.
  const first = $derived(signoffs[0]);
  const together = $derived(signoffs.filter(({ root }) => root === first?.root));
</script>

{#if first}
  <Banner
    message={app.text.uncommittedIn(together.length, first.branch ?? '')}
    action={app.text.commitEllipsis}
    onaction={() => commitLedger(first.root).then(oncommitted)}
  />
{/if}
