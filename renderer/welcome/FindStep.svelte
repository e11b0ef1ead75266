<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { finding } from './finding.svelte';
  import { firstRun } from './first-run.svelte';
  import Found from './Found.svelte';
  import Sheet from './Sheet.svelte';
  import Ways from './Ways.svelte';

  const t = $derived(app.text.firstRun);
  const suggestions = live('shell.suggest-folders', () => ({}));
  const { usual, worked } = $derived(suggestions.value ?? { usual: [], worked: [] });
  const offered = $derived([...usual, ...worked]);
  const unticked = new SvelteSet<string>();
  const chosen = $derived(offered.filter((folder) => !unticked.has(folder)));
  const isKnown = $derived(suggestions.value !== undefined || suggestions.failure !== undefined);

  const scan = $derived({
    label: chosen.length > 0 ? t.scan(chosen.length) : t.choose,
    run: () => finding.scan(chosen.length > 0 ? chosen : undefined),
    isDisabled: !isKnown || app.state.scan !== undefined,
  });

  function toggle(folder: string): void {
    if (!unticked.delete(folder)) unticked.add(folder);
  }
</script>

{#if finding.last}
  <Found findings={finding.last} action={{ label: t.next, run: () => firstRun.next() }} />
{:else}
  <Sheet title={app.text.welcome} body={app.text.welcomeBody} action={scan} onskip={() => firstRun.next()}>
    {#if offered.length > 0}
      <div class="stack">
        <h3>{t.lookIn}</h3>
        <div class="rows">
          {#each offered as folder (folder)}
            <label class="line" title={folder}>
              <input type="checkbox" checked={!unticked.has(folder)} onchange={() => toggle(folder)} />
              <span class="clip grow">{app.shortPath(folder)}</span>
              {#if worked.includes(folder)}<span class="meta">{t.worked}</span>{/if}
            </label>
          {/each}
        </div>
      </div>
    {/if}
    {#if suggestions.problem}<p class="failure">{suggestions.problem}</p>{/if}
    <!-- Drawn together with the folders, which would otherwise push it from under the pointer. -->
    {#if isKnown}
      <Ways offersScan={chosen.length > 0} />
      <p class="meta">{app.text.orDrop}</p>
    {/if}
  </Sheet>
{/if}

<style>
  label {
    gap: 8px;
  }
  @media (width < 300px) {
    label .meta {
      display: none;
    }
  }
</style>
