<script lang="ts">
  import type { MessageRow } from '../../main/desktop/panel-types';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { openMessage } from './messages';
  import MessageState from './MessageState.svelte';

  interface Props {
    messages: MessageRow[];
  }
  const { messages }: Props = $props();
  /** Of those that have arrived, only the latest is news. */
  const shown = $derived(messages.filter((message) => message.state !== 'delivered' || message === messages.at(-1)));
</script>

{#if shown.length > 0}
  <Section title={app.text.messages.title}>
    <div class="messages">
      {#each shown as message (message.id)}
        <button class="line" onclick={() => openMessage(message)}>
          <span class="clip grow">{app.text.records.message(message.text)}</span>
          <MessageState {message} />
          <span class="meta">{app.age(message.at)}</span>
        </button>
      {/each}
    </div>
  </Section>
{/if}

<style>
  .messages {
    margin: 0 -6px;
  }
  button {
    width: 100%;
    height: 25px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
</style>
