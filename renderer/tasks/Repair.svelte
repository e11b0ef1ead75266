<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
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

<Dialog title={t.checkLedger}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="stack report prose" role="group" aria-label={t.checkLedger} tabindex="0">
    {#if report?.ok}<p>{t.ledgerSound}</p>{/if}
    {#if report?.errors.length}
      <Section title={t.problems} note={String(report.errors.length)}>
        {#each report.errors.slice(0, SHOWN) as error, index (index)}<p>{error}</p>{/each}
      </Section>
      <Section title={t.willChange}>
        {#each report.repairs.slice(0, SHOWN) as { file, description, removed, added } (file)}
          <p><code>{file}</code> <span class="muted">{description}</span></p>
          <div>
            {#each removed.slice(0, SHOWN) as line, index (index)}<pre class="removed">{line}</pre>{/each}
            {#each added.slice(0, SHOWN) as line, index (index)}<pre class="added">{line}</pre>{/each}
          </div>
        {:else}
          <p class="muted">{t.nothingDerivable}</p>
        {/each}
      </Section>
    {/if}
  </div>
  {#if failure ?? check.failure}<p class="failure" role="alert">{failure ?? check.failure?.message}</p>{/if}
  <div class="line end">
    <button class="button" onclick={() => (nav.dialog = undefined)}>{t.close}</button>
    {#if report?.plan}<button class="button primary" onclick={repair}>{t.repair}</button>{/if}
  </div>
</Dialog>

<style>
  .report {
    gap: 12px;
    overflow-y: auto;
    outline: none;
    font-size: 12px;
  }
  pre {
    padding: 0 6px 0 20px;
    font-size: 11px;
    text-indent: -14px;
    white-space: pre-wrap;
    background: color-mix(in srgb, var(--tone) 10%, var(--raised));
  }
  pre::before {
    display: inline-block;
    width: 14px;
    color: var(--tone);
    text-indent: 0;
  }
  .removed {
    --tone: var(--blocked);
  }
  .removed::before {
    content: '−';
  }
  .added {
    --tone: var(--good);
  }
  .added::before {
    content: '+';
  }
  .end {
    justify-content: end;
  }
</style>
