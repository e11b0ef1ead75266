<script lang="ts">
  import Connect from '../agents/Connect.svelte';
  import Menu from '../components/Menu.svelte';
  import Prompt from '../components/Prompt.svelte';
  import RemoveWorktree from '../landing/RemoveWorktree.svelte';
  import Prune from '../memory/Prune.svelte';
  import { addCommands, repoOptions } from '../palette/commands';
  import Keys from '../palette/Keys.svelte';
  import Palette from '../palette/Palette.svelte';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { toast } from '../state/toast.svelte';
  import AcceptAnyway from '../tasks/AcceptAnyway.svelte';
  import NewTask from '../tasks/NewTask.svelte';
  import Repair from '../tasks/Repair.svelte';

  function giveUp(error: unknown): void {
    console.error(error);
    // State may not change while Svelte is still drawing.
    queueMicrotask(() => {
      dialogs.dismiss();
      toast.fail(app.text.paneFailed);
    });
  }
</script>

{#key dialogs.current}
  <!-- Read once, so that a dialog keeps what it was given when a reply arrives after it has closed. -->
  {const dialog = dialogs.current}
  <svelte:boundary onerror={giveUp}>
    {#if dialog?.kind === 'palette'}
      <Palette onchoose={(option) => dialog.answer(option)} />
    {:else if dialog?.kind === 'switcher'}
      <Menu
        title={app.text.switchRepository}
        options={[...repoOptions(), ...addCommands()]}
        onchoose={(option) => dialog.answer(option)}
      />
    {:else if dialog?.kind === 'menu'}
      <Menu {...dialog.given} onchoose={(option) => dialog.answer(option)} />
    {:else if dialog?.kind === 'prompt'}
      <Prompt {...dialog.given} failure={dialog.failure} onsubmit={(text) => dialog.answer(text)} />
    {:else if dialog?.kind === 'new-task'}
      <NewTask {...dialog.given} ondone={() => dialog.answer('done')} />
    {:else if dialog?.kind === 'repair'}
      <Repair {...dialog.given} ondone={() => dialog.answer('done')} />
    {:else if dialog?.kind === 'prune'}
      <Prune {...dialog.given} ondone={() => dialog.answer('done')} />
    {:else if dialog?.kind === 'connect'}
      <Connect {...dialog.given} ondone={() => dialog.answer('done')} />
    {:else if dialog?.kind === 'accept'}
      <AcceptAnyway {...dialog.given} ondone={() => dialog.answer('done')} />
    {:else if dialog?.kind === 'remove-worktree'}
      <RemoveWorktree {...dialog.given} ondone={() => dialog.answer('done')} />
    {:else if dialog?.kind === 'keys'}
      <Keys />
    {/if}
  </svelte:boundary>
{/key}
