<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { app } from '../state/app.svelte';
  import type { OpenTask } from '../task/open-task.svelte';
  import { canStart, chooseStart } from './choose-start';

  interface Props {
    open: OpenTask;
  }
  const { open }: Props = $props();
</script>

{#if open.task && canStart(open.task)}
  <button class={['button', { primary: open.task.state === 'todo' }]} onclick={() => chooseStart(open)}>
    <Play size={11} />{app.text.start.button}
  </button>
{/if}

<style>
  button {
    height: 24px;
    margin-left: auto;
    padding: 0 8px;
  }
</style>
