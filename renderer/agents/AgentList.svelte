<script lang="ts" module>
  import { Folds } from '../components/groups.svelte';

  const folds = new Folds();
</script>

<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import GroupHeader from '../components/GroupHeader.svelte';
  import List from '../components/List.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { agentItem, openAgent } from './agent-items';
  import AgentRow from './AgentRow.svelte';
  import { agentsByStatus, chooseHost } from './agents';

  const t = $derived(app.text.agents);
  const items = $derived(
    folds.flatten(
      agentsByStatus().map(({ status, members }) => ({
        id: status,
        title: t.groups[status],
        members: members.map(agentItem),
      })),
    ),
  );
</script>

<Bar title={t.title} onback={() => nav.showList('inbox')} />
{#if items.length > 0}
  <List {items} preview={(item) => item.kind === 'agent' && openAgent(item.agent)}>
    {#snippet row(item)}
      {#if item.kind === 'heading'}<GroupHeader {...item} />{:else}<AgentRow agent={item.agent} showsPlan />{/if}
    {/snippet}
  </List>
{:else}
  <Empty icon={Bot} title={t.none} body={t.noneBody}>
    <button class="button" onclick={chooseHost}>{t.connectOne}</button>
  </Empty>
{/if}
