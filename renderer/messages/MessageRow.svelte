<script lang="ts">
  import MailWarning from '@lucide/svelte/icons/mail-warning';
  import type { MessageRow } from '../../main/desktop/panel-types';
  import { resume } from '../agents/agents';
  import Row from '../components/Row.svelte';
  import { app } from '../state/app.svelte';
  import { resumable } from './message-commands';
  import { openMessage } from './messages';

  interface Props {
    message: MessageRow;
  }
  const { message }: Props = $props();
  const t = $derived(app.text);
  const label = $derived(message.label ?? message.slug ?? message.name);
  const session = $derived(resumable(message));
</script>

<Row {label} onclick={() => openMessage(message)}>
  {#snippet icon()}<MailWarning size={14} color="var(--warn)" aria-hidden="true" />{/snippet}
  {#snippet aside()}<span class="meta">{app.age(message.at)}</span>{/snippet}
  {#snippet below()}
    {#if message.slug}<span class="name clip">{message.name}</span>{/if}
    <span class="clip grow">{(message.via === 'agent' ? t.relayed : t.you)(t.records.message(message.text))}</span>
  {/snippet}
  {#snippet actions()}
    {#if session}
      <button
        class="button decisive"
        data-subject={message.id}
        aria-label="{t.messages.resume}: {label}"
        onclick={() => resume(session)}
      >
        {t.messages.resume}
      </button>
    {/if}
  {/snippet}
</Row>
