<script lang="ts">
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { titleOf } from '../../main/workspace/queries/waiting-agents';
  import { call } from '../api';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import Reading from '../components/Reading.svelte';
  import ReplyBox from '../components/ReplyBox.svelte';
  import Section from '../components/Section.svelte';
  import Verbatim from '../components/Verbatim.svelte';
  import { isFor, messagesThat, whatHappensNext } from '../messages/messages';
  import SentMessages from '../messages/SentMessages.svelte';
  import { agents } from '../state/lists.svelte';
  import { app } from '../state/app.svelte';
  import { drafts } from '../state/drafts.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { nav } from '../state/nav.svelte';
  import { keyOf } from '../state/route';
  import { toast } from '../state/toast.svelte';
  import AgentIcon from './AgentIcon.svelte';
  import { planProgress, stateOf } from './agents';
  import PlanSteps from './PlanSteps.svelte';
  import Request from './Request.svelte';

  interface Props {
    id: string;
  }
  const { id }: Props = $props();
  const t = $derived(app.text.agents);
  const agent = $derived(agents.get(id));
  const waiting = $derived(agent?.waiting);
  const draftKey = $derived(keyOf({ kind: 'agent', id }));
  const canDismiss = $derived(waiting !== undefined && waiting.requestId === undefined && !waiting.blockedTask);
  const task = $derived(
    agent?.task && agent.repo ? { root: agent.task.root, repo: agent.repo, slug: agent.task.slug } : undefined,
  );

  async function send(text: string) {
    const blocked = waiting?.blockedTask;
    const reply = blocked ? await call('answer', { ...blocked, text }) : await call('agent.reply', { id, text });
    if (reply.ok) toast.show(t.sent(await whatHappensNext(isFor(id))));
    return reply;
  }

  useKeys(() => ({ t: () => task && nav.openTask(task) }));
</script>

<Bar onback={() => nav.back()}>
  <span class="meta clip grow" title={agent?.cwd}>{agent && app.shortPath(agent.cwd)}</span>
  {#if agent?.branch}<span class="tag">{agent.branch}</span>{/if}
  {#if task}<IconButton icon={ListChecks} label={t.openTask} onclick={() => nav.openTask(task)} />{/if}
</Bar>
{#if agent}
  <Reading title={titleOf(agent)}>
    {#snippet facts()}
      <span class="line state"><AgentIcon {agent} />{stateOf(agent)}</span>
      <span class="meta">{agent.hostName || t.unnamed} · {app.age(waiting?.since ?? agent.at)}</span>
    {/snippet}
    <!-- Each request has buttons of its own, which take no click that was meant for the one before. -->
    {#key waiting?.requestId ?? waiting?.since}
      {#if waiting}<Request agentId={id} {waiting} others={agent.moreWaiting.length} />{/if}
    {/key}
    {#if agent.lastWords && waiting?.reason !== 'question'}
      <Section title={t.lastWords}><Verbatim text={agent.lastWords} /></Section>
    {/if}
    {#if agent.plan.length > 0}
      <Section title={t.plan} note={planProgress(agent)}>
        <ul class="stack"><PlanSteps plan={agent.plan} /></ul>
      </Section>
    {/if}
    {#if !agent.host}<p class="muted">{t.hasNoHooks}</p>{/if}
    <SentMessages messages={messagesThat(isFor(id))} />
  </Reading>
  {#if agent.host}
    <ReplyBox
      {draftKey}
      hint={waiting?.reason === 'question' && !waiting.isDialog ? app.text.answerHint : t.messageHint}
      actions={[
        ...(canDismiss
          ? [{ label: t.dismiss, key: 'x', keepsText: true, run: () => call('agent.dismiss', { id }) }]
          : []),
        { label: t.send, needsText: true, isPrimary: !waiting?.isDialog, run: send },
      ]}
    />
  {/if}
{:else}
  <Empty icon={CircleDashed} title={t.ended} />
  {#if drafts.has(draftKey)}<ReplyBox {draftKey} actions={[]} />{/if}
{/if}

<style>
  .state {
    gap: 5px;
    font-size: 12px;
    font-weight: 500;
  }
</style>
