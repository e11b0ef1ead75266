<script lang="ts">
  import type { MessageRow } from '../../main/desktop/panel-types';
  import { app } from '../state/app.svelte';
  import { outlookOf } from './messages';

  interface Props {
    message: MessageRow;
  }
  const { message }: Props = $props();
</script>

<span class={['tag unclipped', { flagged: message.state === 'undelivered' }]} title={outlookOf(message)}>
  {app.text.messages.states[message.state]}
</span>
