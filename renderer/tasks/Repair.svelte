<script lang="ts">
  import Changes from '../components/Changes.svelte';
  import Confirm from '../components/Confirm.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { refusalOf, toast } from '../state/toast.svelte';

  const SHOWN = 50;

  interface Props {
    root: string;
  }
  const { root }: Props = $props();
  const t = $derived(app.text);

  const check = live('doctor', () => ({ root }));
  const report = $derived(check.value);
  let failure = $state<string>();

  async function repair(): Promise<void> {
    failure = await refusalOf('doctor', { root, fix: true, plan: report?.plan }, ({ ok }) => {
      toast.show(ok ? t.repaired : t.partlyRepaired);
      if (ok) nav.dialog = undefined;
    });
    if (nav.dialog) await check.reload();
  }
</script>

<Confirm title={t.checkLedger} action={report?.plan && t.repair} failure={failure ?? check.problem} onconfirm={repair}>
  {#if report?.ok}<p>{t.ledgerSound}</p>{/if}
  {#if report?.errors.length}
    <Section title={t.problems} note={String(report.errors.length)}>
      {#each report.errors.slice(0, SHOWN) as error, index (index)}<p>{error}</p>{/each}
    </Section>
    <Section title={t.willChange}>
      <Changes changes={report.repairs} none={t.nothingDerivable} />
    </Section>
  {/if}
</Confirm>
