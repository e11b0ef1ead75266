<script lang="ts" generics="Choice extends string">
  interface Props {
    label: string;
    choices: Record<Choice, string>;
    value: Choice;
    onchange: (value: Choice) => void;
  }
  const { label, choices, value, onchange }: Props = $props();
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- ESLint reads the generic as a string
  const names = $derived(Object.keys(choices) as Choice[]);
</script>

<div class="line segments" role="group" aria-label={label}>
  {#each names as choice (choice)}
    <button aria-pressed={choice === value} onclick={() => onchange(choice)}>{choices[choice]}</button>
  {/each}
</div>

<style>
  .segments {
    flex: none;
    flex-wrap: wrap;
    gap: 0;
    max-width: 100%;
    padding: 1px;
    border-radius: 7px;
    background: var(--hover);
  }
  button {
    height: 24px;
    flex: none;
    padding: 0 8px;
    border-radius: var(--radius);
    color: var(--muted);
    font-size: 11.5px;
  }
  [aria-pressed='true'] {
    background: var(--surface);
    box-shadow: inset 0 0 0 1px var(--line);
    color: var(--text);
    font-weight: 500;
  }
  @media (width < 400px) {
    button {
      padding: 0 6px;
    }
  }
</style>
