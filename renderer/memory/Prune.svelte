<script lang="ts">
  import Confirm from '../components/Confirm.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { refusalOf, toast } from '../state/toast.svelte';

  interface Props {
    root: string;
  }
  const { root }: Props = $props();
  const t = $derived(app.text.memory);

  const preview = live('memory.prune', () => ({ root }));
  const dates = $derived(
    preview.value && 'candidates' in preview.value ? preview.value.candidates.map(({ date }) => date) : [],
  );
  const refusal = $derived(preview.failure?.code === 'no_store' ? undefined : preview.problem);
  let failure = $state<string>();

  async function archive(): Promise<void> {
    failure = await refusalOf('memory.prune', { root, dates: dates.join(), dryRun: false }, (result) => {
      if (!('pruned' in result)) return;
      toast.show(result.failed[0]?.message ?? t.pruned(result.pruned.length), undefined, result.failed.length > 0);
      nav.dialog = undefined;
    });
  }
</script>

<Confirm
  title={t.prune}
  action={dates.length > 0 ? t.archive : undefined}
  failure={failure ?? refusal}
  onconfirm={archive}
>
  {#if !refusal}<p>{dates.length > 0 ? t.pruneBody : t.nothingOld}</p>{/if}
  <p class="muted">{dates.join(', ')}</p>
</Confirm>
