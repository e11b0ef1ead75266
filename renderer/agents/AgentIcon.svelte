<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import CirclePause from '@lucide/svelte/icons/circle-pause';
  import MessageCircleQuestion from '@lucide/svelte/icons/message-circle-question-mark';
  import OctagonAlert from '@lucide/svelte/icons/octagon-alert';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import type { Agent } from '../../main/desktop/panel-types';

  const LOOKS = {
    permission: { Icon: ShieldAlert, colour: 'blocked' },
    question: { Icon: MessageCircleQuestion, colour: 'blocked' },
    error: { Icon: OctagonAlert, colour: 'blocked' },
    waiting: { Icon: MessageCircleQuestion, colour: 'blocked' },
    working: { Icon: CircleDot, colour: 'good' },
    idle: { Icon: CirclePause, colour: 'muted' },
    live: { Icon: Circle, colour: 'muted' },
    gone: { Icon: CircleDashed, colour: 'muted' },
  };

  interface Props {
    agent: Agent;
  }
  const { agent }: Props = $props();
  const { Icon, colour } = $derived(LOOKS[agent.waiting?.reason ?? agent.status]);
</script>

<Icon size={14} color="var(--{colour})" aria-hidden="true" />
