<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Delivery } from '../../main/desktop/panel-types';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';

  interface Props {
    delivery: Delivery | undefined;
    /** Further terms and their values. */
    children?: Snippet;
  }
  const { delivery, children }: Props = $props();
  const t = $derived(app.text.delivery);

  /** A check's name and its outcome. A line that was written by hand may be neither. */
  const CHECK = /^`(.+)`: (.+)$/;
</script>

<dl>
  {#each ['outcome', 'evidence', 'signoff', 'leftOver'] as const as name (name)}
    {#if delivery?.[name]}
      <dt class="meta">{t[name]}</dt>
      <dd><Verbatim text={app.text.records[name](delivery[name])} /></dd>
    {/if}
  {/each}
  {#if delivery?.deliverables.length}
    <dt class="meta">{t.deliverables}</dt>
    <dd class="prose"><code>{delivery.deliverables.join(', ')}</code></dd>
  {/if}
  {#if delivery?.checks?.length}
    <dt class="meta">{t.checks}</dt>
    <dd class="prose">
      {#each delivery.checks as line, index (index)}
        {const [, name, outcome] = $derived(CHECK.exec(line) ?? [])}
        <p>
          {#if name}<code>{name}</code>{/if}
          {app.text.records.checkOutcome(outcome ?? line)}
        </p>
      {/each}
    </dd>
  {/if}
  {@render children?.()}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 4px 12px;
  }
</style>
