<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { appCommands, repoCommands } from './commands';

  const t = $derived(app.text);
  const commands = $derived(
    [...appCommands(), ...repoCommands(nav.repo)].flatMap(({ key, label }) =>
      key ? [[key.toUpperCase(), label] as const] : [],
    ),
  );
  const sections = $derived([
    [t.keys.moving, Object.entries(t.keys.inLists)],
    [t.keys.deciding, Object.entries(t.keys.onTask)],
    [t.diff.keysTitle, Object.entries(t.diff.keys)],
    [t.keys.answering, Object.entries(t.keys.onAgent)],
    [t.keys.delivering, Object.entries(t.keys.onMessage)],
    [t.commands, [['MOD+K', t.search], ...commands]],
  ] as const);
</script>

<Dialog title={t.keys.title}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="stack sheet" role="group" aria-label={t.keys.title} tabindex="0">
    {#each sections as [title, keys] (title)}
      <Section {title}>
        {#each keys as [key, meaning] (key)}
          <div class="line"><span class="grow">{meaning}</span><kbd>{key.replace('MOD+', app.modifier)}</kbd></div>
        {/each}
      </Section>
    {/each}
  </div>
</Dialog>

<style>
  .sheet {
    gap: 14px;
    padding-right: 6px;
    overflow-y: auto;
    outline: none;
    font-size: 12.5px;
  }
</style>
