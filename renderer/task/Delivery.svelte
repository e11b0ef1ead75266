<script lang="ts">
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import LandingState from '../landing/LandingState.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { taskKey } from '../state/route';
  import { commitLedger } from '../tasks/commit-ledger';
  import RecordFields from './RecordFields.svelte';

  interface Props {
    task: TaskDetail;
    closed: NonNullable<TaskDetail['closed']>;
  }
  const { task, closed }: Props = $props();
  const t = $derived(app.text);

  const uncommitted = live(
    'panel.uncommitted',
    () => (task.root === task.repo ? undefined : { root: task.repo }),
    () => app.repo(task.repo)?.revision,
  );
</script>

<div class="stack card record">
  <h3>{t.delivery.title}</h3>
  <RecordFields delivery={closed.delivery}>
    <dt class="meta">{t.delivery.via}</dt>
    <dd class={{ flagged: closed.via === 'agent' || !closed.via }}>{t.signedVia[closed.via ?? 'unverified']}</dd>
  </RecordFields>
  <LandingState {task} />
  {#if uncommitted.value?.some((each) => taskKey(each) === taskKey(task))}<p class="flagged">
      {t.notCommittedBody}
    </p>
    <div class="line">
      <button class="button" onclick={() => commitLedger(task.root).then(uncommitted.reload)}>{t.commitLedger}</button>
    </div>{/if}
</div>
