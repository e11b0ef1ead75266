<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { chooseHost } from '../agents/agents';
  import Empty from '../components/Empty.svelte';
  import { addCommands } from '../palette/commands';
  import { app } from '../state/app.svelte';
</script>

<Empty icon={ListChecks} title={app.text.welcome} body={app.text.welcomeBody}>
  <div class="stack ways">
    {#each addCommands() as option, index (option.label)}
      <button class={['button', { primary: index === 0 }]} onclick={option.run}>{option.label}</button>
    {/each}
    <p class="meta">{app.text.orDrop}</p>
    <button class="link connect" onclick={chooseHost}>{app.text.agents.connectOne}</button>
  </div>
</Empty>

<style>
  .ways {
    width: 220px;
    gap: 8px;
  }
  .button {
    height: 30px;
  }
  .connect {
    height: 26px;
    text-align: center;
  }
</style>
