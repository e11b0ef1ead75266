<script lang="ts">
  import Terminal from '@lucide/svelte/icons/terminal';
  import type { TaskRow } from '../../main/desktop/panel-types';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { agentOn, resume } from './agents';

  interface Props {
    task: TaskRow;
  }
  const { task }: Props = $props();
  const agent = $derived(agentOn(task));
</script>

{#if agent?.host && task.state === 'doing' && agent.status === 'gone'}
  <IconButton icon={Terminal} label={app.text.messages.resume} onclick={() => resume(agent.id)} />
{/if}
