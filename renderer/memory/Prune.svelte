<script lang="ts">
  import type { Failure } from '../../main/desktop/panel-types';
  import { call, failureIn } from '../api';
  import Confirm from '../components/Confirm.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { toast } from '../state/toast.svelte';

  interface Props {
    root: string;
    ondone: () => void;
  }
  const { root, ondone }: Props = $props();
  const t = $derived(app.text.memory);

  const preview = live('memory.prune', () => ({ root }));
  const dates = $derived(
    preview.value && 'candidates' in preview.value ? preview.value.candidates.map(({ date }) => date) : [],
  );
  const refusal = $derived(preview.failure?.code === 'no_store' ? undefined : preview.failure);
  let failure = $state.raw<Failure>();

  async function archive(): Promise<void> {
    const reply = await call('memory.prune', { root, dates: dates.join(), dryRun: false });
    failure = failureIn(reply);
    if (!reply.ok || !('pruned' in reply.value)) return;
    const { failed, pruned } = reply.value;
    if (failed[0]) toast.fail(app.explain(failed[0].reason));
    else toast.show(t.pruned(pruned.length));
    ondone();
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
