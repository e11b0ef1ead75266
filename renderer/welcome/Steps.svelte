<script lang="ts">
  import { app } from '../state/app.svelte';
  import AppearStep from './AppearStep.svelte';
  import ConnectStep from './ConnectStep.svelte';
  import FindStep from './FindStep.svelte';
  import { firstRun, STEPS } from './first-run.svelte';

  const t = $derived(app.text.firstRun);
</script>

<nav aria-label={t.open}>
  {#each STEPS as step, index (step)}
    <button
      class={['clip', { reached: index <= STEPS.indexOf(firstRun.step) }]}
      aria-current={step === firstRun.step ? 'step' : undefined}
      onclick={() => firstRun.show(step)}
    >
      {t.steps[step]}
    </button>
  {/each}
</nav>
{#if firstRun.step === 'find'}<FindStep />
{:else if firstRun.step === 'connect'}<ConnectStep />
{:else}<AppearStep />{/if}

<style>
  nav {
    display: flex;
    flex: none;
    gap: 6px;
    width: 100%;
    max-width: 480px;
    margin: 4px auto 0;
    padding: 0 16px;
  }
  button {
    flex: 1;
    height: 26px;
    border-top: 2px solid var(--line);
    color: var(--muted);
    font-size: 11.5px;
  }
  .reached {
    border-color: var(--accent);
  }
  button:hover,
  [aria-current] {
    color: var(--text);
  }
  @media (height < 320px) or (width < 300px) {
    nav {
      margin-top: 0;
      padding: 0 var(--gutter);
    }
    button {
      flex: 1 1 auto;
      height: 24px;
    }
  }
</style>
