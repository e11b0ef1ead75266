<script lang="ts">
  import CheckIcon from '@lucide/svelte/icons/check';
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import History from '@lucide/svelte/icons/history';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import type { Check } from '../../main/review/types';

  const LOOKS = {
    passed: { Icon: CheckIcon, colour: 'good' },
    outdated: { Icon: History, colour: 'warn' },
    failed: { Icon: X, colour: 'blocked' },
    unknown: { Icon: CircleQuestionMark, colour: 'muted' },
  };

  interface Props {
    check: Check;
    children: Snippet;
  }
  const { check, children }: Props = $props();
  // A pass says nothing of the code that was written after it.
  const { Icon, colour } = $derived(
    LOOKS[check.outcome === 'passed' && check.editedSince ? 'outdated' : check.outcome],
  );
</script>

<span class="line" style:color="var(--{colour})"><Icon size={12} strokeWidth={2.5} />{@render children()}</span>

<style>
  span {
    flex: none;
    gap: 3px;
  }
</style>
