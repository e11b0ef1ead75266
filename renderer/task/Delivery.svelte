<script lang="ts">
  import type { TaskDetail } from '../../main/workspace/task-detail';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { taskKey } from '../state/nav.svelte';

  interface Props {
    task: TaskDetail;
    closed: NonNullable<TaskDetail['closed']>;
  }
  const { task, closed }: Props = $props();
  const t = $derived(app.text);

  const uncommitted = live(
    'desk.uncommitted',
    () => (task.root === task.repo ? undefined : { root: task.repo }),
    () => app.repo(task.repo)?.revision,
  );
  const fields = $derived(
    (['outcome', 'evidence', 'signoff', 'leftOver'] as const).filter((name) => closed.delivery?.[name]),
  );
</script>

<div class="stack card record">
  <h3>{t.delivery.title}</h3>
  <dl>
    {#each fields as name (name)}
      <dt class="meta">{t.delivery[name]}</dt>
      <dd><Verbatim text={closed.delivery?.[name] ?? ''} /></dd>
    {/each}
    {#if closed.delivery?.deliverables.length}
      <dt class="meta">{t.delivery.deliverables}</dt>
      <dd class="prose"><code>{closed.delivery.deliverables.join(', ')}</code></dd>
    {/if}
    <dt class="meta">{t.delivery.via}</dt>
    <dd class={{ flagged: closed.via === 'agent' || !closed.via }}>{t.signedVia[closed.via ?? 'unverified']}</dd>
  </dl>
  {#if uncommitted.value?.some((each) => taskKey(each) === taskKey(task))}<p class="flagged">
      {t.notCommittedBody}
    </p>{/if}
</div>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 4px 12px;
  }
  .flagged {
    color: var(--warn);
  }
</style>
