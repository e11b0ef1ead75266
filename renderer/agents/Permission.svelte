<script lang="ts">
  import type { Failure, Waiting } from '../../main/desktop/panel-types';
  import { revealHidden } from '../../main/text/hidden-characters';
  import { call, failureIn } from '../api';
  import { isInView } from '../components/in-view';
  import Literal from '../components/Literal.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { isUnhurried } from '../state/steady';
  import { toast } from '../state/toast.svelte';

  interface Props {
    agentId: string;
    waiting: Waiting;
  }
  const { agentId, waiting }: Props = $props();
  const { text, detail = '', tool, requestId: request } = $derived(waiting);
  const t = $derived(app.text.agents);
  const hasHidden = $derived(revealHidden(text + detail).some(({ isHidden }) => isHidden));

  let allowButton = $state<HTMLElement>();
  let denyButton = $state<HTMLElement>();
  let failure = $state.raw<Failure>();
  let isBusy = $state(false);

  async function answer(allow: boolean): Promise<void> {
    if (isBusy || request === undefined) return;
    const done = allow ? t.allowed : t.denied;
    isBusy = true;
    failure = failureIn(await call('agent.permit', { id: agentId, request, allow }));
    // After an answer the buttons stay out of use until the request leaves the screen.
    if (failure) isBusy = false;
    else toast.show(done);
  }

  /** The buttons follow the command, so a command whose end is out of view is first scrolled there. */
  function allowByKey(event: KeyboardEvent): void {
    if (!allowButton) return;
    if (!isInView(allowButton)) allowButton.scrollIntoView({ block: 'center' });
    else if (isUnhurried(event, allowButton)) void answer(true);
  }

  useKeys(() => ({
    y: allowByKey,
    d(event) {
      if (denyButton && isUnhurried(event, denyButton)) void answer(false);
    },
  }));
</script>

<Section title={tool ?? t.reasons.permission}>
  <Literal {text} />
  {#if detail}<Literal text={detail} />{/if}
</Section>
{#if hasHidden}<p class="failure">{t.hasHidden}</p>{/if}
{#if request !== undefined}
  <div class="line actions">
    <button
      bind:this={denyButton}
      class="button"
      aria-busy={isBusy}
      aria-keyshortcuts="D"
      onclick={() => answer(false)}
    >
      {t.deny}<kbd aria-hidden="true">D</kbd>
    </button>
    <button
      bind:this={allowButton}
      class="button primary"
      aria-busy={isBusy}
      aria-keyshortcuts="Y"
      onclick={() => answer(true)}
    >
      {t.allowOnce}<kbd aria-hidden="true">Y</kbd>
    </button>
  </div>
{/if}
{#if failure}<p class="failure" role="alert">{app.explain(failure.reason)}</p>{/if}

<style>
  .actions {
    flex-wrap: wrap;
    justify-content: end;
    margin-top: 4px;
  }
  kbd {
    padding: 0 0 0 2px;
    border: 0;
  }
  .primary kbd {
    color: inherit;
  }
</style>
