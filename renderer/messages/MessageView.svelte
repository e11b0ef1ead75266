<script lang="ts">
  import MailX from '@lucide/svelte/icons/mail-x';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import Reading from '../components/Reading.svelte';
  import Section from '../components/Section.svelte';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { messages } from '../state/lists.svelte';
  import { nav } from '../state/nav.svelte';
  import { isDeliberate } from '../state/steady';
  import { messageCommands } from './message-commands';
  import { outlookOf } from './messages';
  import MessageState from './MessageState.svelte';

  interface Props {
    id: string;
  }
  const { id }: Props = $props();
  const t = $derived(app.text.messages);
  const message = $derived(messages.get(id));
  const commands = $derived(message ? messageCommands(message) : []);

  useKeys(() =>
    Object.fromEntries(
      commands.map(({ key = '', run }) => [key, (event: KeyboardEvent) => isDeliberate(event) && run()]),
    ),
  );
</script>

<Bar onback={() => nav.back()}>
  <span class="meta clip grow">{[message?.name, message?.slug].filter(Boolean).join(' / ')}</span>
</Bar>
{#if message}
  <Reading title={message.label ?? message.slug ?? message.name} subtitle={outlookOf(message)}>
    {#snippet facts()}<MessageState {message} /><span class="meta">{app.ago(message.at)}</span>{/snippet}
    {#if message.question}
      <Section title={app.text.sections.question}><Verbatim text={message.question} /></Section>
    {/if}
    <Section title={t.kinds[message.kind]} note={message.via === 'agent' ? app.text.signedVia.agent : undefined}>
      <div class="card"><Verbatim text={app.text.records.message(message.text)} /></div>
    </Section>
    <div class="stack">
      {#each commands as { label, icon: Icon, key, run } (label)}
        <button class="button choice" aria-keyshortcuts={key} onclick={run}>
          {#if typeof Icon === 'function'}<Icon size={14} />{/if}
          <span class="grow">{label}</span><kbd aria-hidden="true">{key?.toUpperCase()}</kbd>
        </button>
      {/each}
    </div>
  </Reading>
{:else}
  <Empty icon={MailX} title={t.gone} />
{/if}
