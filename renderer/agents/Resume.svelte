<script lang="ts">
  import Terminal from '@lucide/svelte/icons/terminal';
  import type { TaskRow } from '../../main/desktop/panel-types';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { announce } from '../state/toast.svelte';
  import { handlingOf } from './agents';

  interface Props {
    task: TaskRow;
  }
  const { task }: Props = $props();
  const { agent, isDelivered } = $derived(handlingOf(task));
</script>

{#if agent?.host && (isDelivered === false || (task.state === 'doing' && agent.status === 'gone'))}
  <IconButton
    icon={Terminal}
    label={app.text.agents.resume}
    onclick={() => announce('shell.copy-resume', { id: agent.id }, app.text.copied)}
  />
{/if}
