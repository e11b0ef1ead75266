<script lang="ts">
  import Connect from '../agents/Connect.svelte';
  import Menu from '../components/Menu.svelte';
  import Prompt from '../components/Prompt.svelte';
  import Prune from '../memory/Prune.svelte';
  import { addCommands, repoOptions } from '../palette/commands';
  import Keys from '../palette/Keys.svelte';
  import Palette from '../palette/Palette.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import Repair from '../tasks/Repair.svelte';
</script>

{#each nav.dialog ? [nav.dialog] : [] as dialog (dialog)}
  {#if dialog.kind === 'palette'}<Palette />
  {:else if dialog.kind === 'switcher'}<Menu
      title={app.text.switchRepository}
      options={[...repoOptions(), ...addCommands()]}
    />
  {:else if dialog.kind === 'menu'}<Menu title={dialog.title} options={dialog.options} />
  {:else if dialog.kind === 'prompt'}<Prompt question={dialog} />
  {:else if dialog.kind === 'repair'}<Repair root={dialog.root} />
  {:else if dialog.kind === 'prune'}<Prune root={dialog.root} />
  {:else if dialog.kind === 'connect'}<Connect {...dialog} />
  {:else}<Keys />{/if}
{/each}
