<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { app } from '../state/app.svelte';
  import type { Findings } from './finding.svelte';
  import Offers from './Offers.svelte';
  import Sheet from './Sheet.svelte';
  import Ways from './Ways.svelte';

  interface Props {
    findings: Findings;
    action: ComponentProps<typeof Sheet>['action'];
  }
  const { findings, action }: Props = $props();
  const { folders, found, added, removed, kinds, withoutTasks, cancelled } = $derived(findings);
  const t = $derived(app.text.firstRun);
  /** Other tools go by their own names in every language. */
  const translated: Partial<Record<string, string>> = $derived(t.kinds);

  const lead = $derived.by(() => {
    const body = t.searched(folders, added.length);
    if (found.length > 0) return { title: t.found(found.length), body };
    if (withoutTasks.length > 0) return { title: t.foundPlain(withoutTasks.length) };
    return { title: t.foundNothing, body: t.foundNothingBody };
  });
</script>

<Sheet {...lead} {action}>
  {#if cancelled}<p class="meta">{t.stopped}</p>{/if}
  {#if kinds.length > 0}
    <ul class="line kinds">
      {#each kinds as { kind, name, repositories } (kind)}
        <li>{translated[kind] ?? name} <b>{repositories}</b></li>
      {/each}
    </ul>
  {/if}
  {#if removed.length > 0}<p class="meta prose">{t.leftOut(removed.map((root) => app.shortPath(root)))}</p>{/if}
  {#key findings}<Offers title={t.withoutTasks} roots={withoutTasks} />{/key}
  <Ways />
</Sheet>

<style>
  .kinds {
    flex-wrap: wrap;
  }
  li {
    padding: 2px 9px;
    border-radius: 12px;
    background: var(--selected);
    font-size: 12px;
  }
  b {
    margin-left: 2px;
    font-weight: 600;
  }
</style>
