<script lang="ts">
  import type { Conflict, Failure } from '../../main/desktop/panel-types';
  import { call, failureIn } from '../api';
  import Changes from '../components/Changes.svelte';
  import Confirm from '../components/Confirm.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { toast } from '../state/toast.svelte';
  import ConflictSides from './ConflictSides.svelte';

  const SHOWN = 50;

  interface Props {
    root: string;
    ondone: () => void;
  }
  const { root, ondone }: Props = $props();
  const t = $derived(app.text);

  const check = live(
    'doctor',
    () => ({ root }),
    () => app.repo(root)?.revision,
  );
  const report = $derived(check.value);
  const filesWithSides = $derived(new Set(report?.conflicts.map(({ file }) => file)));
  // A conflict whose sides are shown needs no second mention.
  const problems = $derived(
    report?.problems.filter(({ kind, file }) => kind !== 'conflict' || !filesWithSides.has(file)) ?? [],
  );
  let failure = $state.raw<Failure>();

  async function repair(): Promise<void> {
    const reply = await call('doctor', { root, fix: true, plan: report?.plan });
    failure = failureIn(reply);
    if (reply.ok) toast.show(reply.value.ok ? t.repaired : t.partlyRepaired);
    if (reply.ok && reply.value.ok) ondone();
    else await check.reload();
  }

  async function open({ file, line }: Conflict): Promise<void> {
    failure = failureIn(await call('shell.edit', { root, path: file, line }));
  }
</script>

<Confirm title={t.checkLedger} action={report?.plan && t.repair} failure={failure ?? check.failure} onconfirm={repair}>
  {#if report?.ok}<p>{t.ledgerSound}</p>{/if}
  {#if report?.conflicts.length}
    <Section title={t.needsDecision} note={String(report.conflicts.length)}>
      {#each report.conflicts as conflict, index (index)}
        <ConflictSides {conflict} onopen={() => open(conflict)} />
      {/each}
    </Section>
  {/if}
  {#if problems.length > 0}
    <Section title={t.problems} note={String(problems.length)}>
      {#each problems.slice(0, SHOWN) as { file, line, reason }, index (index)}
        <p>{file}:{line} {app.word(reason)}</p>
      {/each}
    </Section>
  {/if}
  {#if report && (problems.length > 0 || report.repairs.length > 0)}
    <Section title={t.willChange}>
      <Changes changes={report.repairs} none={t.nothingDerivable} />
    </Section>
  {/if}
</Confirm>
