<script lang="ts">
  import { LANDING_CHOICES } from '../../main/git/landing-requests';
  import { app } from '../state/app.svelte';
  import { attempt } from '../state/toast.svelte';

  interface Props {
    repo: string;
  }
  const { repo }: Props = $props();
  const t = $derived(app.text.landing);

  async function choose(select: HTMLSelectElement): Promise<void> {
    const reply = await attempt('landing.choose', {
      root: repo,
      land: LANDING_CHOICES[select.selectedIndex] ?? 'none',
    });
    if (!reply.ok) select.value = app.repo(repo)?.land ?? 'none';
  }
</script>

<select
  aria-label={t.choice}
  title={t.choice}
  value={app.repo(repo)?.land ?? 'none'}
  onchange={(event) => choose(event.currentTarget)}
>
  {#each LANDING_CHOICES as choice (choice)}<option value={choice}>{t.choices[choice]}</option>{/each}
</select>

<style>
  select {
    flex: 1 1 0;
    min-width: 48px;
    max-width: max-content;
    margin-right: auto;
    padding: 3px 0;
    border-color: transparent;
    background: var(--sunken);
    color: var(--muted);
    font-size: 12px;
    text-overflow: ellipsis;
  }
  @media (width < 300px) {
    select {
      appearance: none;
      color: var(--accent);
    }
  }
</style>
